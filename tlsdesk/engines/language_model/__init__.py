"""The language model that the analyst runs, if there is one. Nothing depends on it."""
