"""Collect from the web: the dialog, the log and the offline switch."""
