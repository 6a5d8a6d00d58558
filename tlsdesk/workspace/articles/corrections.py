"""Correct articles, and keep what was derived from them in step."""

from collections.abc import Iterator, Sequence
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
from tlsdesk.text.offsets import Span, follow_quote, follow_span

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
    with journal.edit(project, f"correct {what}", which):
        return apply_correction(project, ids, correction)


def apply_correction(project: Project, ids: Sequence[int], correction: Correction) -> int:
    """Inside a transaction."""
    lost = 0
    changed = []
    for article_id in dict.fromkeys(ids):
        before = articles.article(project, article_id)
        if (after := _corrected(before, correction)) != before:
            corrections.write_article(project, after)
            lost += _follow_text(project, before, after.text)
            changed.append(before)
    _derive_again(project, changed)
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


def _follow_text(project: Project, before: Article, text: str) -> int:
    """Gives the number of citations that are lost by it."""
    if text == before.text:
        return 0
    followed: list[MentionCorrection] = []
    for start, stop, value in corrections.mention_corrections(project, before.id):
        span = follow_span((start, stop), before.text, text)
        if span and not any(_overlap(span, held) for held in followed):
            followed.append(MentionCorrection(*span, value))
    corrections.write_mention_corrections(project, before.id, followed)
    lost = 0
    for cited in corrections.citations_into(project, before.id):
        span = follow_quote(cited.quote, cited.start, before.text, text)
        corrections.move_citation(project, cited.id, span)
        lost += span is None and not cited.lost
    return lost


def _overlap(span: Span, held: MentionCorrection) -> bool:
    return held.start < span[1] and held.stop > span[0]


def correct_mention(project: Project, article_id: int, span: Span, typed: str | None) -> None:
    article = articles.article(project, article_id)
    if not 0 <= span[0] < span[1] <= len(article.text):
        raise InputError(f"Article {article_id} has no text from {span[0]} to {span[1]}")
    value = typed and mention_value(typed, article)
    reading = "as the tagger reads it" if value is None else value or "not a date"
    with journal.edit(project, "correct date", f"“{article.text[slice(*span)][:80]}”: {reading}"):
        held = corrections.mention_corrections(project, article_id)
        kept = [each for each in held if not _overlap(span, each)]
        new = [] if value is None else [MentionCorrection(*span, value)]
        corrections.write_mention_corrections(project, article_id, [*kept, *new])
        _derive_again(project, [article])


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
def kept_in_step(project: Project, changes: list[journal.Change]) -> Iterator[None]:
    """Around an undo or a redo of these changes."""
    ids = dict.fromkeys(filter(None, map(_analysed_article, changes)))
    befores = [articles.article(project, article_id) for article_id in ids]
    yield
    for before in befores:
        text = articles.article(project, before.id).text
        # A timeline imported since the edit has citations of which the journal knows nothing.
        for cited in corrections.citations_into(project, before.id):
            if cited.lost or text[cited.start : cited.stop] != cited.quote:
                span = follow_quote(cited.quote, cited.start, before.text, text)
                corrections.move_citation(project, cited.id, span)
    _derive_again(project, befores)


def _analysed_article(change: journal.Change) -> int | None:
    """The article whose analysis the change outdates, if any."""
    table, before, after = change
    if table in ("article_texts", "mention_corrections"):
        return int((before or after or {})["article_id"])
    if table == "articles" and before and after:
        return before["id"] if any(before[c] != after[c] for c in _ANALYSED_COLUMNS) else None
    return None


def _derive_again(project: Project, befores: Sequence[Article]) -> None:
    if befores:
        from tlsdesk.workspace.articles.annotations import derive_again

        derive_again(project, [before.id for before in befores])
