"""Write a report, a file a format."""
