"""The coaching report: its content, and then its two forms."""
