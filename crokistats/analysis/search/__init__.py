"""Finding a player's best shot."""
