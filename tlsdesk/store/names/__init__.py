"""Each topic's names and their mentions."""
