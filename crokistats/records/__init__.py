"""Players' own records, read from the files that they keep."""
