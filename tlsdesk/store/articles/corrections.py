"""What the analyst corrects in articles."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from tlsdesk.domain.corpus.analysis import DATES, SENTENCES, Span
from tlsdesk.domain.corpus.articles import CORRECTED_BY_HAND, Article, MentionKind, Precision
from tlsdesk.store.articles import spans
from tlsdesk.store.articles.articles import EACH
from tlsdesk.store.file.project import Project


class MentionCorrection(NamedTuple):
    start: int
    stop: int
    value: str


class StoredCitation(NamedTuple):
    id: int
    start: int
    stop: int
    quote: str
    lost: bool


def set_flag(
    project: Project, ids: Sequence[int], flag: Literal["starred", "excluded"], *, on: bool
) -> None:
    sql = f"UPDATE articles SET {flag} = :on WHERE {flag} != :on AND id IN {EACH}"
    project.write(sql, {"on": on, "ids": json.dumps(ids)})


def write_article(project: Project, article: Article) -> None:
    project.write(
        """UPDATE articles SET title = ?, published = ?, lang = ?, outlet = ?, corrected = 1
           WHERE id = ?""",
        (
            article.title,
            article.published and article.published.isoformat(),
            article.lang,
            article.outlet,
            article.id,
        ),
    )
    sql = "UPDATE article_texts SET text = ? WHERE article_id = ?"
    project.write(sql, (article.text, article.id))


def mention_corrections(project: Project, article_id: int) -> list[MentionCorrection]:
    sql = "SELECT start, stop, value FROM mention_corrections WHERE article_id = ? ORDER BY start"
    return [MentionCorrection(*row) for row in project.rows(sql, (article_id,))]


def write_mention_corrections(
    project: Project, article_id: int, corrections: Iterable[MentionCorrection]
) -> None:
    """In place of those that the article had."""
    held, wanted = set(mention_corrections(project, article_id)), set(corrections)
    project.write_many(
        "DELETE FROM mention_corrections WHERE article_id = ? AND start = ?",
        ((article_id, gone.start) for gone in sorted(held - wanted)),
    )
    project.write_many(
        "INSERT INTO mention_corrections (article_id, start, stop, value) VALUES (?, ?, ?, ?)",
        ((article_id, *new) for new in sorted(wanted - held)),
    )
    if held != wanted:
        project.write("UPDATE articles SET corrected = 1 WHERE id = ?", (article_id,))


def citations_into(project: Project, article_id: int) -> list[StoredCitation]:
    sql = "SELECT id, start, stop, quote, lost FROM citations WHERE article_id = ?"
    return [StoredCitation(*row) for row in project.rows(sql, (article_id,))]


def move_citation(project: Project, citation_id: int, span: tuple[int, int] | None) -> None:
    """With no span, it is lost."""
    project.write(
        """UPDATE citations SET start = coalesce(?, start), stop = coalesce(?, stop), lost = ?
           WHERE id = ?""",
        (*(span or (None, None)), span is None, citation_id),
    )


def apply_mention_corrections(project: Project, article_id: int) -> None:
    """Lays the analyst's readings over the tagger's. An empty value says that it is no date."""
    if not (corrections := mention_corrections(project, article_id)):
        return
    dates, sentences = (spans.read(project, article_id, layer) for layer in (DATES, SENTENCES))
    for start, stop, value in corrections:
        replaced = [span for span in dates if span.start < stop and span.end > start]
        dates = [span for span in dates if span not in replaced]
        if value:
            holding = (at for at, span in enumerate(sentences) if span.start <= start < span.end)
            # A date that heads a sentence stands outside it, as only the tagger knows.
            position = (*holding, *(span.sentence for span in replaced), None)[0]
            reading = (value, MentionKind.EXPLICIT, _precision(value), CORRECTED_BY_HAND)
            dates.append(Span(start, stop, *reading, sentence=position))
    spans.replace(project, article_id, DATES, sorted(dates))


def _precision(value: str) -> Precision:
    return {4: Precision.YEAR, 7: Precision.MONTH, 8: Precision.WEEK}.get(len(value), Precision.DAY)
