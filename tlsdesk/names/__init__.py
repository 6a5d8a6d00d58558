"""Find people, places and organisations, group their spellings, and locate the places."""
