"""Draft timelines and briefings, and edit them."""
