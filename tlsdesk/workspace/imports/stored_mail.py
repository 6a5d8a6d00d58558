"""Hold mail that release 0.2.0 stored with what may be a note in it."""

from pathlib import Path

from tlsdesk.domain.corpus.articles import Article
from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.store.articles import articles, captures, corrections, reindex
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project


def hold_stored_mail(project: Project) -> None:
    """Their text stays as it is. One that the analyst has corrected, they have read."""
    for header in articles.headers(project, reindex.unread_mail(project)).values():
        capture = captures.capture(project, header.sha256)
        if capture and (why := _doubt(articles.article(project, header.id), capture)):
            with project.transaction(), journal.beside_edits(project, None):
                corrections.set_flag(project, [header.id], "excluded", on=True)
                journal.note(project, "Hold for review", f"{header.source}: {why}")


def _doubt(stored: Article, capture: Capture) -> str:
    from tlsdesk.ingest.files.source import Source
    from tlsdesk.ingest.findings import FoundArticle
    from tlsdesk.ingest.formats import read_source

    if not capture.name.casefold().endswith(".eml"):
        return ""
    found = next(read_source(Source(Path(capture.name), "", None, None, data=capture.data)), None)
    if not isinstance(found, FoundArticle) or found.document.sha256 != capture.sha256:
        return "it is a note on its attachments"
    new = found.document
    is_same = (new.text.split(), new.title, "") == (
        stored.text.split(),
        stored.title,
        stored.outlet,
    )
    return new.held or (
        "" if new.outlet or is_same else "it has a forwarder's note, subject or name"
    )
