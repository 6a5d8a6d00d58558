"""Write timelines and articles to files."""

from dataclasses import replace
from pathlib import Path

from tlsdesk.dates.timeml import to_timeml
from tlsdesk.domain.errors import ExportError
from tlsdesk.domain.timelines import Status, Timeline
from tlsdesk.export.files import whole_file, writer_for
from tlsdesk.export.report import Report
from tlsdesk.store import articles
from tlsdesk.store.project import Project


def check_export(path: Path) -> None:
    """Raises for a path that no timeline could be written to, before one is drafted for it."""
    writer_for(path)


def export_timeline(project: Project, timeline: Timeline, path: Path) -> None:
    kept = tuple(entry for entry in timeline.entries if entry.status != Status.REJECTED)
    if not kept:
        raise ExportError("Every entry is rejected, so there is nothing to export")
    timeline = replace(timeline, entries=kept)
    cited = [citation.article_id for entry in timeline.entries for citation in entry.citations]
    _write(project, path, writer_for(path)(Report(timeline, articles.headers(project, cited))))


def export_timeml(project: Project, article_id: int, path: Path) -> None:
    article = articles.article(project, article_id)
    _write(project, path, to_timeml(article, articles.mentions(project, article_id)))


def _write(project: Project, path: Path, data: bytes) -> None:
    if path.resolve() == project.path.resolve():
        raise ExportError(f"{path} is the project itself; choose another name")
    with whole_file(path) as file:
        file.write(data)
