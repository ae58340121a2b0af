"""Studies: large grids of searches or rounds, run in parts that can be resumed, and kept as Parquet files."""
