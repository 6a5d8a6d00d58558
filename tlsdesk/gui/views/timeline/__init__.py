"""Draft a timeline, read it, and check each line against its source."""
