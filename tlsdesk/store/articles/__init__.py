"""Articles, and what analysis found in them."""
