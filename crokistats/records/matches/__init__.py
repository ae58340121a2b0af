"""Match files: scorecards, Crokinole Match Notation and recorded games."""
