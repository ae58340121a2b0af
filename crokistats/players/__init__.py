"""The player: how what is played differs from what was meant."""
