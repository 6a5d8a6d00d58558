"""Erase articles for good."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

from tlsdesk.domain.corpus.articles import ErasurePlan
from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.wording import counted
from tlsdesk.store.articles import articles, captures, erasure
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.merge.versions import Author
from tlsdesk.workspace.project.topics import OpenProject

MOST_ERASED_AT_ONCE = 10_000
_SAMPLE = 60


class Erasing(OpenProject):
    def plan_erasure(self, ids: Sequence[int]) -> ErasurePlan:
        """What `erase_articles` would do, to be confirmed first."""
        project, ids = self._project, self._erasable(ids)
        headers = articles.headers(project, ids)
        lines, uncited = erasure.Erasure(project, ids).lines()
        titles = [headers[i].title for i in ids]
        return ErasurePlan(titles, lines, uncited, *erasure.relatives(project, ids))

    def erase_articles(self, ids: Sequence[int], *, progress: Progress = silent) -> None:
        """Leaves no trace of them in the project, and cannot be undone. Backups still hold them."""
        erase_unswept(self._project, self._erasable(ids), progress, by_hand=True)
        erasure.sweep(self._project)

    def _erasable(self, ids: Sequence[int]) -> list[int]:
        ids = list(dict.fromkeys(ids))
        if not 0 < len(ids) <= MOST_ERASED_AT_ONCE:
            raise InputError(f"Choose from 1 to {MOST_ERASED_AT_ONCE:,} articles to erase")
        for article_id in ids:
            articles.article(self._project, article_id)
        return ids


def erase_unswept(
    project: Project, ids: Sequence[int], progress: Progress, *, by_hand: bool
) -> None:
    """Can be cancelled until it starts to write."""
    own = {header.sha256 for header in articles.headers(project, ids).values()}
    texts, others = erasure.Erasure(project, ids).texts, captures.of_many_articles(project)
    holding = set(own)
    for done, sha256 in enumerate(sorted(set(others) - own)):
        progress("Looking through the originals", done, len(others))
        if (capture := captures.capture(project, sha256)) and _holds(capture, texts, progress):
            holding.add(sha256)
    with project.transaction():
        erasure.Erasure(project, ids).carry_out(holding, Author() if by_hand else None)
        journal.note(project, f"Erase {counted(len(ids), 'article')}")


def _holds(capture: Capture, texts: Collection[str], progress: Progress) -> bool:
    """A file that brought other articles may have repeated one of these."""
    from tlsdesk.ingest.files.source import Source
    from tlsdesk.ingest.findings import FoundArticle
    from tlsdesk.ingest.formats import read_source
    from tlsdesk.text.decoding import decode

    source = Source(Path(capture.name), capture.name, None, None, True, data=capture.data)
    is_read = False
    for found in read_source(source):
        progress("Looking through the originals", 0, 0)
        if isinstance(found, FoundArticle):
            if any(t in texts for t in (found.document.text, *(found.document.as_given or ())[:1])):
                return True
            is_read |= found.document.text != found.document.title
    if is_read:
        return False
    # Its columns were chosen by hand.
    contents = decode(capture.data)
    samples = (max(text.split("\n"), key=len).split('"')[0][:_SAMPLE] for text in texts)
    return any(s in contents or json.dumps(s)[1:-1] in contents for s in samples if s)
