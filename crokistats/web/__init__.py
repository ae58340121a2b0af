"""The interactive board: a back end in Python, and the page's scripts in `static`."""
