"""The menus, and the actions that belong to no one view."""
