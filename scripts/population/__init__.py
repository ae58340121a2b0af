"""Fitting the population of players to real rounds. `scripts.fit_population` has the steps."""
