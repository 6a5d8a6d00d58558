"""How actions are declared, and those that belong to no one view."""
