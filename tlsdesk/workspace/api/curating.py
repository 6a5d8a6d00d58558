"""Edit timelines by hand."""

from dataclasses import replace

from tlsdesk.domain.timelines import Entry, Status
from tlsdesk.store import entries
from tlsdesk.workspace.api.base import OpenProject


class Curating(OpenProject):
    def set_status(self, entry: Entry, status: Status) -> None:
        with self._project.transaction():
            entries.update_entry(self._project, replace(entry, status=status))
