"""What a sentence shows by itself: its place, its date and its wording."""

import math
import re
from collections.abc import Sequence

from tlsdesk.dates.expressions import bare_words
from tlsdesk.dates.grammar import shows_the_past, tense_marker
from tlsdesk.domain.corpus.articles import MentionKind
from tlsdesk.text.folding import Folded, fold
from tlsdesk.text.self_containment import (
    is_background,
    is_in_an_aside,
    looks_ahead,
    self_sufficiency,
)
from tlsdesk.timeline.candidates import Candidate
from tlsdesk.timeline.sources import Sources

_PLACE = ("native", "article_weight", "position", "is_first", "article_days", "is_headline")
_DATE = (
    *("explicit", "weekday_or_relative", "heading", "date_offset", "date_depth", "same_day", "age"),
    *("forecast", "names_other_days", "other_day_first", "counted_back", "long_ago", "late_today"),
    *("dated_lead", "stale_lead", "deep_relative", "nearly_a_week", "nearly_a_year"),
    *("undated_body", "undated_late"),
)
_CLAUSE = ("background", "looks_ahead", "in_aside")
_WORDING = (
    *("length", "stands_alone", "has_number", "quotation_marks", "capitals", "commas", "colon"),
    *("keywords", "keyword_leads", "keyword_depth", "lacks_keyword"),
)
_TENSE = ("caption_tense", "states_first", "past_depth")
OWN_FEATURES = (*_PLACE, *_DATE, *_CLAUSE, *_WORDING, *_TENSE)

_KEYWORD_LEADS, _USUAL_VERB_DEPTH, _NOWHERE = 80, 40, 300
_VERB_REACH, _ASIDE_REACH = 60, 150
_NUMBER, _YEAR, _COLON = re.compile(r"\d"), re.compile(r"\d{4}"), re.compile(r"\D:")
_CAPITAL = re.compile(r" [A-ZÀ-ÞΑ-ΩА-Я]")


def own_features(
    candidates: Sequence[Candidate], folded: Sequence[str], sources: Sources, target: str
) -> list[tuple[float, ...]]:
    bare = bare_words(Folded("\n".join(folded)))
    rows, start = [], 0
    for candidate, text in zip(candidates, folded, strict=True):
        article, position = candidate.article, candidate.passage.position
        is_headline = candidate.passage.text == article.title and candidate.text[-1].isalnum()
        rows.append(
            (
                *(article.lang == target, candidate.weight, math.log1p(position), position == 0),
                *(math.log1p(len(sources.references_of(article.id))), is_headline),
                *_date(candidate, is_headline=is_headline),
                *_clause(candidate, text),
                *_wording(candidate, text + "." * is_headline, sources.keyword_pattern),
                *_tense(candidate, bare[start : start + len(text) + 2]),
            )
        )
        start += len(text) + 1
    return rows


def _date(candidate: Candidate, *, is_headline: bool) -> tuple[float, ...]:
    text, naming, age = candidate.text, candidate.naming, candidate.age
    position, kind = candidate.passage.position, naming and naming.kind
    offset = naming.offset if naming else len(text) // 2
    is_explicit, is_relative = kind == MentionKind.EXPLICIT, kind == MentionKind.RELATIVE
    is_counted = bool(naming) and not is_explicit
    return (
        *(is_explicit, is_counted, offset < 0, max(offset, 0) / len(text)),
        math.log1p(max(offset, 0)),
        *(age == 0, math.log1p(max(age, 0)), age < 0),
        len({reference.day for reference in candidate.references}) > 1,
        bool(naming) and candidate.references[0].day != candidate.day,
        is_relative and age > 2,
        offset >= 0 and age > 7,
        is_relative and age == 0 and position > 1,
        is_counted and position == 0 and 0 <= age <= 1,
        is_counted and position == 0 and age > 2,
        is_counted * math.log1p(position),
        # More often than not, the article is dated a day early, or speaks of the day to come.
        kind == MentionKind.WEEKDAY and age >= 5,
        offset >= 0 and 240 < age < 366 and not _YEAR.search(text),
        not naming and position > 0 and not is_headline,
        not naming and age > 0,
    )


def _clause(candidate: Candidate, folded: str) -> tuple[float, ...]:
    """The words around the date."""
    naming, lang = candidate.naming, candidate.article.lang
    # The offset holds in the passage, and in its folded text unless that lost characters.
    source, cut = candidate.passage.text, max(naming.offset, 0) if naming else 0
    is_aligned = candidate.translation is None and len(folded) == len(source)
    before, after = (
        (folded[:cut], folded[cut:]) if is_aligned else map(fold, (source[:cut], source[cut:]))
    )
    return (
        naming is not None and naming.offset >= 0 and is_background(before[-30:], after, lang),
        looks_ahead(before[-_VERB_REACH:] + after[:_VERB_REACH], lang),
        is_in_an_aside(before[-_ASIDE_REACH:], lang),
    )


def _wording(candidate: Candidate, folded: str, keywords: re.Pattern[str]) -> tuple[float, ...]:
    text, words = candidate.text, candidate.text.count(" ") + 1
    found = [keyword.start() for keyword in keywords.finditer(folded)]
    first = found[0] if found else _NOWHERE
    return (
        math.log(len(text)),
        self_sufficiency(text, folded, candidate.lang),
        bool(_NUMBER.search(folded)),
        '"' in folded or "''" in folded,
        len(_CAPITAL.findall(text)) / words,
        text.count(",") / words,
        bool(_COLON.search(folded)),
        *(min(3, len(found)), first < _KEYWORD_LEADS, math.log1p(first), not found),
    )


def _tense(candidate: Candidate, bare: str) -> tuple[float, ...]:
    """A report says what happened. A caption has the present, and a comment says how things are."""
    past, state = (tense_marker(candidate.lang, name).search(bare) for name in ("past", "state"))
    naming, depth = candidate.naming, past.start() if past else _NOWHERE
    if not shows_the_past(candidate.lang):
        return False, False, math.log1p(_USUAL_VERB_DEPTH)
    is_item = naming is not None and naming.offset < 0  # A chronology has the present too.
    return (
        naming is not None and not is_item and not past,
        state is not None and state.start() < depth and not is_item,
        math.log1p(depth) * (not is_item),
    )
