"""Finds the tables in the grids of a practice sheet: their headers, their titles and their rows."""
