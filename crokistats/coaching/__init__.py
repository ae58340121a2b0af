"""The coaching report: its content, and its rendering as a web page or a PDF."""
