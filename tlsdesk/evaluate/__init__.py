"""Score a timeline against references."""
