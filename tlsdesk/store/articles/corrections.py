"""What the analyst corrects in articles."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from tlsdesk.domain.corpus.analysis import DATES, SENTENCES, Span
from tlsdesk.domain.corpus.articles import CORRECTED_BY_HAND, Article, MentionKind, Precision
from tlsdesk.store.articles import spans
from tlsdesk.store.articles.articles import EACH
from tlsdesk.store.file.project import Project
from tlsdesk.text.offsets import follow_quote, follow_span


class MentionCorrection(NamedTuple):
    start: int
    stop: int
    value: str
    uid: int

    def overlaps(self, span: tuple[int, int]) -> bool:
        return self.start < span[1] and self.stop > span[0]


def set_flag(
    project: Project, ids: Sequence[int], flag: Literal["starred", "excluded"], *, on: bool
) -> None:
    sql = f"UPDATE articles SET {flag} = :on WHERE {flag} != :on AND id IN {EACH}"
    project.write(sql, {"on": on, "ids": json.dumps(ids)})


def rewrite(project: Project, before: Article, after: Article) -> int:
    """Corrected dates and citations follow their words. Gives how many citations lost theirs."""
    project.write(
        """UPDATE articles SET title = ?, published = ?, lang = ?, outlet = ?, corrected = ?
           WHERE id = ?""",
        (
            *(after.title, after.published and after.published.isoformat(), after.lang),
            *(after.outlet, after.corrected, after.id),
        ),
    )
    if after.text == before.text:
        return 0
    project.write("UPDATE article_texts SET text = ? WHERE article_id = ?", (after.text, after.id))
    followed: list[MentionCorrection] = []
    for start, stop, value, uid in mention_corrections(project, before.id):
        span = follow_span((start, stop), before.text, after.text)
        if span and not any(held.overlaps(span) for held in followed):
            followed.append(MentionCorrection(*span, value, uid))
    write_mention_corrections(project, before.id, followed)
    return follow_citations(project, before, after.text, all_of_them=True)


def follow_citations(project: Project, before: Article, text: str, *, all_of_them: bool) -> int:
    """Unless `all_of_them`, only those that do not stand on their words."""
    lost, sql = 0, "SELECT id, start, quote, lost FROM citations WHERE article_id = ?"
    for citation_id, start, quote, was_lost in project.rows(sql, (before.id,)):
        if all_of_them or was_lost or not text.startswith(quote, start):
            span = follow_quote(quote, start, before.text, text)
            project.write(
                """UPDATE citations SET start = coalesce(?, start), stop = coalesce(?, stop),
                   lost = ? WHERE id = ?""",
                (*(span or (None, None)), span is None, citation_id),
            )
            lost += span is None and not was_lost
    return lost


def mention_corrections(project: Project, article_id: int) -> list[MentionCorrection]:
    sql = """SELECT start, stop, value, uid FROM mention_corrections
             WHERE article_id = ? ORDER BY start"""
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
        "INSERT INTO mention_corrections VALUES (NULL, ?, ?, ?, ?, ?)",
        ((article_id, *new) for new in sorted(wanted - held)),
    )
    if held != wanted:
        project.write("UPDATE articles SET corrected = 1 WHERE id = ?", (article_id,))


def apply_mention_corrections(project: Project, article_id: int) -> None:
    """Lays the analyst's readings over the tagger's. An empty value says that it is no date."""
    if not (corrections := mention_corrections(project, article_id)):
        return
    dates, sentences = (spans.read(project, article_id, layer) for layer in (DATES, SENTENCES))
    for start, stop, value, _ in corrections:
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
