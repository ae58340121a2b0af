"""Fitting the population of players to real rounds. docs/players.md has the method."""
