"""The methods of `Workspace`, an area a file.

Heavy parts are imported by the methods that need them, so that the window opens at once.
"""
