"""The date tagger: one engine, and a folder of data for each language."""
