"""What one heading, title or cell of a practice sheet says, taken by itself."""
