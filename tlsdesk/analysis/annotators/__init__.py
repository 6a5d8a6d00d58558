"""A file an annotator. `registry.py` lists them."""
