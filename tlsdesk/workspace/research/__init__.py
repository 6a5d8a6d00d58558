"""Score and compare methods, and learn from the analyst."""
