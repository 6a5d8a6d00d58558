"""The queue and the log of collection from the web."""
