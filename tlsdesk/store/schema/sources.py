"""Format 2: the bytes that articles were read from, and near duplicates."""

STATEMENTS = ""
