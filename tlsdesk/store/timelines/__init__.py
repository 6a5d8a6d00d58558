"""Timelines, their entries, and what was learnt from them."""
