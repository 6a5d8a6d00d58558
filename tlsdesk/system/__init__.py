"""What the machine provides: worker processes, the offline switch and resource files."""
