"""Narrow a topic to the sentences about a name or a theme."""
