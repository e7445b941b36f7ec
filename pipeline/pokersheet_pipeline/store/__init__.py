"""The store: imported results in one DuckDB file."""
