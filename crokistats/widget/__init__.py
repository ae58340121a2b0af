"""The interactive board."""
