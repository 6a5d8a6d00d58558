"""An article that is read a second time, perhaps rightly, and what that changes in it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from tlsdesk.domain.corpus.articles import Article
from tlsdesk.domain.corpus.documents import OCR_MARK, Document
from tlsdesk.store.articles import articles, index
from tlsdesk.store.file.project import Project
from tlsdesk.store.merge import versions
from tlsdesk.store.merge.kinds import ARTICLE, EXCLUSION
from tlsdesk.store.merge.versions import Item
from tlsdesk.text.overlap import Passages
from tlsdesk.text.repair import repaired

_PART = re.compile(r"(, sheet .*)?, (\w+) \d+$")
_MOST_RENUMBERED = 20
_ROWS = ("row", "line", "record")


def _place(source: str) -> tuple[str, str]:
    """The file's path from the folder that was chosen, and the article's place in it."""
    source = source.replace(OCR_MARK, "")
    if (part := _PART.search(source)) is None:
        return f"/{source}", ""
    return f"/{source[: part.start()]}", part[0].replace(", post ", ", record ")


def is_row(document: Document) -> bool:
    part = _PART.search(document.source)
    return bool(part and part[2] in _ROWS)


def is_same_source(article: Article, document: Document) -> bool:
    (old, _), (new, part) = _place(article.source), _place(document.source)
    is_same_path, is_same_file = (
        old.endswith(new) or new.endswith(old),
        article.sha256 == document.sha256,
    )
    # A table may have been renamed or edited, but one text may lie in two dated folders.
    return (is_same_path or is_same_file) if part else (is_same_path and is_same_file)


def _may_be_namesake(article: Article, document: Document) -> bool:
    """A file that was chosen alone does not say which dated folder it lies in."""
    if all("/" in each.source for each in (article, document)) or not document.published:
        return False
    days = [document.published, None]
    if article.source == document.source:
        days += _misreadings(document.published)
    return article.published not in days


class EarlierReadings:
    """For one import. An article that it has met already is not another's earlier reading."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.met: set[int] = set()
        self._file: tuple[str, dict[str, list[int]]] = ("", {})

    def in_its_place(self, document: Document) -> list[Article]:
        """What the same place of the same file gave before."""
        if self._file[0] != document.sha256:
            self._file = (document.sha256, {})
            sql = "SELECT id, source FROM articles WHERE sha256 = ?"
            for article_id, source in self._project.rows(sql, (document.sha256,)):
                self._file[1].setdefault(_place(source)[1], []).append(article_id)
        part = _place(document.source)[1]
        ids = self._file[1].get(part, [])
        # A reader may come to number an export's articles differently, but never a table's rows.
        is_certain = is_row(document) or (not part and len(ids) == 1)
        alike = (a for a in self._unmet(ids, document) if is_certain or _overlap(a, document))
        found = [a for a in alike if part or not _may_be_namesake(a, document)]
        return found or ([] if is_certain else self._renumbered(document, part))

    def _renumbered(self, document: Document, part: str) -> list[Article]:
        """A few places earlier, where the reader had run two articles together."""
        unit, _, number = part.rpartition(" ")
        places = range(int(number or 0) - 1, int(number or 0) - _MOST_RENUMBERED, -1)
        ids = (i for place in places for i in self._file[1].get(f"{unit} {place}", []))
        longest = max(document.text.split("\n"), key=len)
        return [a for a in self._unmet(ids, document) if longest in repaired(a.text)][:1]

    def taken_as_one(self, document: Document) -> list[Article]:
        """The whole export that holds it, which an earlier release took for one article."""
        is_part = _place(document.source)[1] and self._file[0] == document.sha256
        return self._unmet(self._file[1].get("", []), document) if is_part else []

    def misdated(self, document: Document) -> list[Article]:
        """The same row, undated or with its day and month swapped, before its table was edited."""
        days = _misreadings(document.published) if is_row(document) else ()
        identities = (index.identity_of(replace(document, published=day)) for day in days)
        return self._unmet((index.find_article(self._project, i) for i in identities), document)

    def _unmet(self, ids: Iterable[int | None], document: Document) -> list[Article]:
        found = (articles.article(self._project, i) for i in ids if i and i not in self.met)
        return [article for article in found if is_same_source(article, document)]


def _overlap(article: Article, document: Document) -> bool:
    """A better reader finds more or less of the same article."""
    return Passages([repaired(article.text)]).are_in(f"{document.title}\n{document.text}")


def _misreadings(day: date | None) -> list[date | None]:
    found: list[date | None] = [None] if day else []
    with suppress(ValueError):
        found += [date(day.year, day.day, day.month)] if day and day.day != day.month else []
    return found


def corrected_fields(project: Project, article: Article) -> set[str]:
    """Those that hold what no import has read."""
    if not article.corrected:
        return set()
    item = Item(ARTICLE.name, articles.key_of(project, article.id))
    [now] = ARTICLE.read(project, [article.id])[item]
    history = versions.history(project, item).values()
    read = [version.value or {} for version in history if not version.by_hand]
    return {name for name in now if history and all(now[name] != v.get(name) for v in read)}


def was_let_in(project: Project, article_id: int) -> bool:
    return versions.was_edited(project, Item(EXCLUSION.name, articles.key_of(project, article_id)))
