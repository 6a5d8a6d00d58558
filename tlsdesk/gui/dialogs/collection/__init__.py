"""Collect from the web: the dialog and the log."""
