"""Shorten a sentence into a line, by deleting. All that is added stands in square brackets."""
