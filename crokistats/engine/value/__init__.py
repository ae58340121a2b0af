"""What a position is worth to the round: a small learned network."""
