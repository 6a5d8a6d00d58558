"""Ways to rank the days of a story, a file a method."""
