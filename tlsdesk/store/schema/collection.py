"""Format 2: the queue and the log of collection from the web."""

STATEMENTS = ""
