"""Dialogs that belong to no one view."""
