"""Write timelines to files, or show how they would look."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from tlsdesk.domain.errors import ExportError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.exports import (
    NOT_IN_A_BRIEFING,
    CitedText,
    Format,
    Layout,
    Preview,
    ReportOptions,
    check_format,
    format_for,
)
from tlsdesk.domain.timeline.timelines import Entry, Status, Timeline, TimelineKind
from tlsdesk.store.timelines import provenance
from tlsdesk.system.files import check_writable, whole_file
from tlsdesk.workspace.project.topics import AnyPath, OpenProject

if TYPE_CHECKING:
    from tlsdesk.export.report.report import Report

_DEFAULTS, _BARE = ReportOptions(), ReportOptions(chart=False)
_PREVIEW_DATES = 60
_PREVIEW_ROWS = 200
_PREVIEW_CHARACTERS = 30_000


def check_export(path: Path, format_name: str | None = None) -> None:
    """Raises for a path that no timeline could be written to, before one is drafted for it."""

    format_for(path, format_name)
    check_writable(path)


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

        chosen = format_for(Path(path), format)
        path = self.check_target(path)
        report = self._report(timeline, _heeded(options, chosen, timeline), progress, kept)
        with whole_file(path) as file:
            data = _written(report, chosen)
            progress("Writing", 0, 0)
            file.write(data)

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
        from tlsdesk.export.formats import pdf, pictures, table

        chosen = check_format(format)
        report = self._report(timeline, _heeded(options, chosen, timeline), progress, kept)
        match chosen.preview:
            case "pages":
                pages = pdf.first_pages(report, _PREVIEW_DATES, ppi)
                is_short = len(report.timeline.dates()) <= _PREVIEW_DATES
                is_whole = is_short or report.options.layout == Layout.OVERVIEW
                return Preview(pages=tuple(pages), is_whole=is_whole)
            case "chart":
                return Preview(pages=(pictures.write_png(report),))
            case "rows":
                rows = tuple(map(tuple, islice(table.rows_of(report), _PREVIEW_ROWS + 1)))
                return Preview(rows=rows, is_whole=len(report.timeline.entries) <= _PREVIEW_ROWS)
        text = _written(report, chosen).decode()
        return Preview(text=text[:_PREVIEW_CHARACTERS], is_whole=len(text) <= _PREVIEW_CHARACTERS)

    def cited_text(self, timeline: Timeline, entries: Sequence[Entry]) -> CitedText:
        """The entries with their dates, labels and sources, and never their notes."""
        from tlsdesk.export.report.snippets import cited_text

        chosen = replace(timeline, entries=tuple(entries))
        return cited_text(self._report(chosen, ReportOptions(rejected=True)))

    def _report(
        self,
        timeline: Timeline,
        options: ReportOptions = _DEFAULTS,
        progress: Progress = silent,
        kept: dict[Any, Any] | None = None,
    ) -> "Report":
        """The one place where what is private is taken out, so that no writer can leak it."""
        from tlsdesk.export.report.report import Report
        from tlsdesk.workspace.exports.background import StoredBackground

        if timeline.kind == TimelineKind.SUMMARY:
            raise ExportError("That is a summary; export the timeline that it belongs to")
        if not timeline.entries:
            raise ExportError("The timeline has no entries, so there is nothing to export")
        # While two desks' versions of a line conflict, either's rejection holds.
        vetoed = {e.uid for e in timeline.entries if e.in_conflict and e.status == Status.REJECTED}
        standing = (e for e in timeline.entries if e.status != Status.REJECTED)
        shown = (
            [*timeline.entries]
            if options.rejected
            else [e for e in standing if e.uid not in vetoed]
        )
        if not shown:
            raise ExportError("Every entry is rejected, so there is nothing to export")
        shown.sort(key=lambda entry: (entry.day, -entry.when.last_day.toordinal(), entry.when.iso))
        entries = tuple(e if options.notes else replace(e, note="") for e in shown)
        timeline = replace(timeline, entries=entries)
        background = StoredBackground(
            self._project, timeline, options, progress, {} if kept is None else kept
        )
        stored = provenance.entry_count(self._project, timeline.id, with_rejected=options.rejected)
        options = replace(options, summary=background.summary(options.summary))
        return Report(background.timeline(), options, background, max(len(shown), stored), progress)


def _heeded(options: ReportOptions, chosen: Format, timeline: Timeline) -> ReportOptions:
    if timeline.kind == TimelineKind.BRIEFING:
        if not chosen.is_prose:
            raise ExportError("A briefing can be written as PDF, Word, a web page or Markdown")
        options = replace(options, **{name: getattr(_BARE, name) for name in NOT_IN_A_BRIEFING})
    return replace(options, layout=chosen.layout_for(options.layout))


def _written(report: "Report", chosen: Format) -> bytes:
    data: bytes = resolve_name(f"tlsdesk.export.formats.{chosen.writer}")(report)
    return data
