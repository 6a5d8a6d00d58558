"""A timeline's entries: the list, its editor and the evidence beside it."""
