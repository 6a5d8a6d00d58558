"""People, places and organisations: their list, mentions, map and translations."""
