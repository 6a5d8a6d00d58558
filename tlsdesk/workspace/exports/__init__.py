"""Write timelines and articles to files."""
