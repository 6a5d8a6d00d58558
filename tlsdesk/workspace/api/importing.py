"""Bring files in."""

from collections.abc import Sequence
from pathlib import Path

from tlsdesk.domain.imports import ImportReport
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.workspace.api.base import AnyPath, OpenProject


class Importing(OpenProject):
    def import_paths(
        self,
        paths: Sequence[AnyPath],
        *,
        topic: str | None = None,
        lang: str | None = None,
        progress: Progress = silent,
    ) -> ImportReport:
        """Saves as it goes, so importing again after a cancel finishes the job."""
        from tlsdesk.workspace.importing import import_paths

        return import_paths(self._project, [Path(path) for path in paths], topic, lang, progress)

    def retag(self, progress: Progress = silent) -> int:
        """Tags again the articles that other rules tagged, and says how many there were."""
        from tlsdesk.workspace.retagging import retag

        return retag(self._project, progress)
