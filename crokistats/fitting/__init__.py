"""Players and boards from records."""
