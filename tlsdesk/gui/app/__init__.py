"""The application, its main window and the open project."""
