"""The page for a phone: its routes, their guard, and the processes that do its work."""
