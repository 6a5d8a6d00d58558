"""Read timelines, a file a format."""
