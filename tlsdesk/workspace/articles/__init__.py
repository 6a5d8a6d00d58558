"""Find, read and correct articles."""
