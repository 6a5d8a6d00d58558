"""A topic's keywords."""

from tlsdesk.workspace.api.base import OpenProject


class Keywords(OpenProject):
    pass
