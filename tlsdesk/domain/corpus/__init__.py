"""Articles, keywords, and the imports and collections that bring them."""
