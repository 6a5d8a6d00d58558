"""Ways to score a day's sentences, a file a method."""
