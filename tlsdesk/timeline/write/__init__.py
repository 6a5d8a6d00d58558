"""Choose the lines: a file a summarizer, and the strategies that say when to translate."""
