"""The project as a whole: its file, topics, history and backups."""
