"""Write timelines and articles to files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from tlsdesk.domain.corpus.articles import Article, Topic
from tlsdesk.domain.errors import ExportError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.exports import (
    FORMATS,
    CitedText,
    Layout,
    Preview,
    ReportOptions,
    format_for,
)
from tlsdesk.domain.timeline.timelines import Status, Timeline, TimelineKind
from tlsdesk.export.files import check_folder_of, whole_file, whole_folder
from tlsdesk.export.formats.registry import written
from tlsdesk.export.report.report import Report
from tlsdesk.store.articles import articles
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import provenance, timelines
from tlsdesk.store.topics import keywords
from tlsdesk.workspace.exports.background import StoredBackground

_PREVIEW_DATES = 60
_PREVIEW_ROWS = 200
_PREVIEW_CHARACTERS = 30_000


def check_export(path: Path, format_name: str | None = None) -> None:
    """Raises for a path that no timeline could be written to, before one is drafted for it."""
    format_for(path, format_name)
    check_folder_of(path)


def report_of(
    project: Project,
    timeline: Timeline,
    options: ReportOptions,
    progress: Progress = silent,
    kept: dict[Any, Any] | None = None,
) -> Report:
    """The one place where notes and rejected entries are taken out, so no writer can leak them."""
    if not timeline.entries:
        raise ExportError("The timeline has no entries, so there is nothing to export")
    shown = [e for e in timeline.entries if options.rejected or e.status != Status.REJECTED]
    if not shown:
        raise ExportError("Every entry is rejected, so there is nothing to export")
    shown.sort(key=lambda entry: (entry.day, -entry.when.last_day.toordinal(), entry.when.iso))
    public = tuple(replace(entry, note="") for entry in shown)
    stored = provenance.entry_count(project, timeline.id, with_rejected=options.rejected)
    kept = {} if kept is None else kept
    return Report(
        replace(timeline, entries=tuple(shown) if options.notes else public),
        options,
        StoredBackground(project, replace(timeline, entries=public), progress, kept),
        max(len(shown), stored),
    )


def export_timeline(
    project: Project,
    timeline: Timeline,
    path: Path,
    options: ReportOptions,
    format_name: str | None,
    progress: Progress,
    kept: dict[Any, Any] | None,
) -> None:
    chosen = format_for(path, format_name)
    _check_target(project, path)
    report = report_of(project, timeline, options, progress, kept)
    with whole_file(path) as file:
        data = written(report, chosen.name)
        progress("Writing", 0, 0)
        file.write(data)


def preview(report: Report, format_name: str, ppi: float) -> Preview:
    """Word and a browser lay a report out themselves, so the PDF's pages stand in for theirs."""
    from tlsdesk.export.formats import pdf, table

    match format_name:
        case "pdf" | "docx" | "html":
            layout = report.options.layout if format_name == "pdf" else Layout.FULL
            report = replace(report, options=replace(report.options, layout=layout))
            is_whole = layout == Layout.OVERVIEW or len(report.timeline.dates()) <= _PREVIEW_DATES
            pages = pdf.typeset(report, _PREVIEW_DATES).pictures(ppi)
            return Preview(pages=tuple(pages), is_whole=is_whole)
        case "svg" | "png":
            return Preview(pages=(pdf.write_png(report),))
        case "csv" | "xlsx":
            rows = tuple(map(tuple, islice(table.rows_of(report), _PREVIEW_ROWS + 1)))
            return Preview(rows=rows, is_whole=len(report.timeline.entries) <= _PREVIEW_ROWS)
    text = written(report, format_name).decode()
    return Preview(text=text[:_PREVIEW_CHARACTERS], is_whole=len(text) <= _PREVIEW_CHARACTERS)


def cited_text(project: Project, timeline: Timeline) -> CitedText:
    from tlsdesk.export.report import snippets

    return snippets.cited_text(report_of(project, timeline, ReportOptions(rejected=True)))


def export_corpus(project: Project, held: Sequence[Topic], path: Path, progress: Progress) -> int:
    from tlsdesk.export.corpus import CorpusFolder, json_line

    _check_target(project, path)
    ids = [
        (topic.name, article_id)
        for topic in held
        for article_id in sorted(
            set().union(*keywords.articles_by_language(project, topic.id).values())
        )
    ]
    if not ids:
        raise ExportError("There are no articles to export")

    def each_article() -> Iterator[tuple[Article, str]]:
        for done, (topic, article_id) in enumerate(ids):
            if done % 100 == 0:
                progress("Exporting", done, len(ids))
            yield articles.article(project, article_id), topic

    if path.suffix.casefold() in (".jsonl", ".ndjson"):
        with whole_file(path) as file:
            file.writelines(json_line(*each) for each in each_article())
        return len(ids)
    if any(
        path.name.casefold().endswith((each.suffix, ".gz", ".zip")) for each in FORMATS.values()
    ):
        raise ExportError(f"{path}: a corpus is written to a .jsonl file, or to a folder")
    with whole_folder(path) as root:
        folder = CorpusFolder(root)
        for each in each_article():
            folder.add_article(*each)
        for topic in held:
            for truth in _latest_ground_truths(project, topic):
                folder.add_ground_truth(truth)
        folder.add_keywords({t.name: keywords.read_keywords(project, t.id) for t in held})
    return len(ids)


def _latest_ground_truths(project: Project, topic: Topic) -> list[Timeline]:
    latest: dict[str, Timeline] = {}
    for header in timelines.timeline_headers(project, topic_id=topic.id):
        if header.kind == TimelineKind.GROUND_TRUTH and header.lang not in latest:
            truth = timelines.load_timeline(project, header.id)
            if any(entry.status != Status.REJECTED for entry in truth.entries):
                latest[header.lang] = report_of(project, truth, ReportOptions()).timeline
    return list(latest.values())


def export_timeml(project: Project, article_id: int, path: Path) -> None:
    from tlsdesk.dates.timeml import to_timeml

    article = articles.article(project, article_id)
    _check_target(project, path)
    with whole_file(path) as file:
        file.write(to_timeml(article, articles.mentions(project, article_id)))


def _check_target(project: Project, path: Path) -> None:
    check_folder_of(path)
    if path.resolve() == project.path.resolve():
        raise ExportError(f"{path} is the project itself; choose another name")
    if path.suffix.casefold().startswith(".tlsdesk"):
        raise ExportError(f"{path} is named like a project; choose another name")
