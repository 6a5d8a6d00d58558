"""Catch what a language model says and its evidence does not. A doubt is enough."""
