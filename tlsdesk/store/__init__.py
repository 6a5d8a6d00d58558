"""The project: one SQLite file."""
