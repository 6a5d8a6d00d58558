"""Collect articles from the web."""
