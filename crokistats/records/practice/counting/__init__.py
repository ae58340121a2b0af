"""Tells what each column of one table is, and counts the shots in each of its rows."""
