"""Finding the discs on a board whose view is known, and telling their colours."""
