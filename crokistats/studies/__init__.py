"""Grids of work, kept as Parquet."""
