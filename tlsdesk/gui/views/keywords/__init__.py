"""A topic's keywords in each language."""
