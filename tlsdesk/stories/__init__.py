"""Find the stories in a pile of articles, across languages."""
