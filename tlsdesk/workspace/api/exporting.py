"""Write timelines and articles to files."""

from pathlib import Path

from tlsdesk.domain.timelines import Timeline
from tlsdesk.workspace.api.base import AnyPath, OpenProject


class Exporting(OpenProject):
    def export(self, timeline: Timeline, path: AnyPath) -> None:
        """The extension picks the format."""
        from tlsdesk.workspace.exporting import export_timeline

        export_timeline(self._project, timeline, Path(path))

    def export_timeml(self, article_id: int, path: AnyPath) -> None:
        from tlsdesk.workspace.exporting import export_timeml

        export_timeml(self._project, article_id, Path(path))
