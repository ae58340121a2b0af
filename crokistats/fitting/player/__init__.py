"""A player's error from their records, by Bayesian inference."""
