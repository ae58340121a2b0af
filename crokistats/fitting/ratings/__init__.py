"""Players' skill from the 20s of their matches."""
