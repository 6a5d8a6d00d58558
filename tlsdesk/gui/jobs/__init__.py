"""Work on background threads."""
