"""The work that is done once for each article."""
