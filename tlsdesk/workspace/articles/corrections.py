"""Correct articles, and keep what was derived from them in step."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

from tlsdesk.domain.corpus.articles import Article, Correction
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.wording import counted, one_line
from tlsdesk.store.articles import articles, corrections
from tlsdesk.store.articles.corrections import MentionCorrection
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.file.row_changes import RowChange
from tlsdesk.store.file.uids import derived_uids
from tlsdesk.text.offsets import Span

MOST_CORRECTED_AT_ONCE = 2000
"""Each is analysed again while the project is locked for writing."""
MAX_TEXT_LENGTH = 5_000_000
_ANALYSED_COLUMNS = ("title", "published", "lang")
_VERBS = {"starred": ("unstar", "star"), "excluded": ("include", "exclude")}


def _tidy(typed: str) -> str:
    from tlsdesk.text.decoding import tidy

    return tidy(typed)


def _named(project: Project, ids: Sequence[int]) -> tuple[str, str]:
    """For the history: how many articles, and which if it is one."""
    if len(ids) == 1:
        return "article", articles.article(project, ids[0]).title
    return counted(len(ids), "article"), ""


def flag(
    project: Project, ids: Sequence[int], name: Literal["starred", "excluded"], *, on: bool
) -> None:
    what, which = _named(project, ids)
    with journal.edit(project, f"{_VERBS[name][on]} {what}", which):
        corrections.set_flag(project, ids, name, on=on)


def correct(project: Project, ids: Sequence[int], correction: Correction) -> int:
    if len(ids) > MOST_CORRECTED_AT_ONCE:
        raise InputError(f"At most {MOST_CORRECTED_AT_ONCE:,} articles can be corrected at once")
    what, which = _named(project, ids)
    lost, changed = 0, []
    with journal.edit(project, f"correct {what}", which):
        for article_id in dict.fromkeys(ids):
            before = articles.article(project, article_id)
            if (after := _corrected(before, correction)) != before:
                lost += corrections.rewrite(project, before, replace(after, corrected=True))
                changed.append(article_id)
        derive_again(project, changed)
    return lost


def _corrected(article: Article, correction: Correction) -> Article:
    title, published, lang = correction.title, correction.published, correction.lang
    text = article.text
    if correction.text is not None:
        if len(correction.text) > MAX_TEXT_LENGTH:
            raise InputError(f"An article can be at most {MAX_TEXT_LENGTH:,} characters long")
        if not (text := _tidy(correction.text)):
            raise InputError("An article needs some text; to be rid of it, exclude it")
    return replace(
        article,
        title=article.title if title is None else one_line(title),
        published=None if published == "undated" else published or article.published,
        lang=article.lang if lang is None else language_code(lang),
        outlet=article.outlet if correction.outlet is None else one_line(correction.outlet),
        text=text,
    )


def correct_mention(project: Project, article_id: int, span: Span, typed: str | None) -> None:
    article = articles.article(project, article_id)
    if not 0 <= span[0] < span[1] <= len(article.text):
        raise InputError(f"Article {article_id} has no text from {span[0]} to {span[1]}")
    value = typed and mention_value(typed, article)
    reading = "as the tagger reads it" if value is None else value or "not a date"
    with journal.edit(project, "correct date", f"“{article.text[slice(*span)][:80]}”: {reading}"):
        held = corrections.mention_corrections(project, article_id)
        kept = [each for each in held if not each.overlaps(span)]
        uid = next((each.uid for each in held if each not in kept), 0)
        # Two desks that correct one date make one correction.
        uid = uid or next(u for u in derived_uids(*span) if all(u != each.uid for each in held))
        new = [] if value is None else [MentionCorrection(*span, value, uid)]
        corrections.write_mention_corrections(project, article_id, [*kept, *new])
        derive_again(project, [article_id])


def mention_value(typed: str, article: Article) -> str:
    """ISO 8601, for a day, a month or a year typed in English or in the article's language."""
    from tlsdesk.dates.typed_dates import read_entry_date

    readings = read_entry_date(typed.strip(), article.lang, near=article.published)
    if not readings or readings[0].until:
        raise InputError(f"'{typed}' is not a day, a month or a year")
    if len(readings) > 1:
        either = " or ".join(reading.spelled("en") for reading in readings)
        raise InputError(f"'{typed}' could be {either}; write it as YYYY-MM-DD")
    return readings[0]._replace(approximate=False).iso


@contextmanager
def kept_in_step(project: Project, changes: list[RowChange]) -> Iterator[None]:
    """Around an undo or a redo of these changes."""
    ids = dict.fromkeys(filter(None, map(_analysed_article, changes)))
    cited = (change.row["article_id"] for change in changes if change.table == "citations")
    befores = {i: articles.article(project, i) for i in ids | dict.fromkeys(cited)}
    yield
    # An import or a merge since the edit may have cited an article, or corrected it.
    for before in befores.values():
        text = articles.article(project, before.id).text
        corrections.follow_citations(project, before, text, all_of_them=False)
    derive_again(project, ids)


def _analysed_article(change: RowChange) -> int | None:
    """The article whose analysis the change outdates, if any."""
    if change.table in ("article_texts", "mention_corrections"):
        return int(change.row["article_id"])
    is_outdated = change.table == "articles" and change.alters(*_ANALYSED_COLUMNS)
    return int(change.row["id"]) if is_outdated else None


def derive_again(project: Project, ids: Collection[int]) -> None:
    if ids:
        from tlsdesk.workspace.articles import annotations

        annotations.derive_again(project, list(ids))
