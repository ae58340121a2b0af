"""Whole rounds and games: what a position is worth, how to play it, and who wins."""
