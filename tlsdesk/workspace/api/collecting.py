"""Collect articles from the web."""

from tlsdesk.workspace.api.base import OpenProject


class Collecting(OpenProject):
    pass
