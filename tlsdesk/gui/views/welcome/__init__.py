"""What the window shows until a project is open."""
