"""Format 2: the bytes that articles were read from, and near duplicates."""

STATEMENTS = """
CREATE TABLE captures (
    sha256 TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    captured TEXT NOT NULL,
    packed BLOB NOT NULL
)
"""
