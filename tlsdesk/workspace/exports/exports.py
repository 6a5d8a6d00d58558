"""Write timelines and articles to files, and read ground truths from them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.exports import CitedText, Preview, ReportOptions, check_format
from tlsdesk.domain.timeline.timelines import Entry, Timeline
from tlsdesk.workspace.project.topics import AnyPath, OpenProject

_DEFAULTS = ReportOptions()


class Exporting(OpenProject):
    def export(
        self,
        timeline: Timeline,
        path: AnyPath,
        options: ReportOptions = _DEFAULTS,
        *,
        format: str | None = None,
        progress: Progress = silent,
        kept: dict[Any, Any] | None = None,
    ) -> None:
        """The extension picks the format, unless one is named.

        Calls that share a `kept` dictionary compare the languages and brief only once. Start a
        new one when the project changes.
        """
        from tlsdesk.workspace.exports.files import export_timeline

        export_timeline(self._project, timeline, Path(path), options, format, progress, kept)

    def preview(
        self,
        timeline: Timeline,
        options: ReportOptions = _DEFAULTS,
        *,
        format: str = "pdf",
        ppi: float = 96,
        progress: Progress = silent,
        kept: dict[Any, Any] | None = None,
    ) -> Preview:
        from tlsdesk.workspace.exports.files import preview, report_of

        report = report_of(self._project, timeline, options, progress, kept)
        return preview(report, check_format(format).name, ppi)

    def cited_text(self, timeline: Timeline, entries: Sequence[Entry]) -> CitedText:
        """The entries with their dates, labels and sources, and never their notes."""
        from tlsdesk.workspace.exports.files import cited_text

        return cited_text(self._project, replace(timeline, entries=tuple(entries)))

    def export_corpus(
        self, path: AnyPath, topic: str | None = None, *, progress: Progress = silent
    ) -> int:
        """One topic or all, to a `.jsonl` file or a new folder. Gives the number of articles."""
        from tlsdesk.workspace.exports.files import export_corpus

        held = self.topics() if topic is None else [self.topic(topic)]
        return export_corpus(self._project, held, Path(path), progress)

    def export_timeml(self, article_id: int, path: AnyPath) -> None:
        from tlsdesk.workspace.exports.files import export_timeml

        export_timeml(self._project, article_id, Path(path))

    def import_ground_truth(
        self,
        path: AnyPath,
        topic: str | None = None,
        lang: str | None = None,
        *,
        day_first: bool | None = None,
        warn: Callable[[str], object] = lambda _: None,
    ) -> list[int]:
        """The id of each timeline in the file. All of them arrive in one edit, or none does.

        `day_first` settles dates such as 01/02/2011. `warn` is told of whatever is left out.
        """
        from tlsdesk.workspace.imports.ground_truths import import_ground_truth

        if topic is None and self.topics():
            topic = self.topic().name
        return import_ground_truth(self._project, Path(path), topic, lang, day_first, warn)
