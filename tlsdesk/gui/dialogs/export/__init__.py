"""Take timelines and articles out of the window."""
