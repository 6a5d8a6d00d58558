"""Whether the articles support an entry, who reported its event, and where they disagree."""
