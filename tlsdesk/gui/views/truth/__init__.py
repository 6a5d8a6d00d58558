"""Curate ground truths by hand."""
