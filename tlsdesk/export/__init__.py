"""Write a timeline out, a file a format."""
