"""Records of shots: a row for each shot of a round."""
