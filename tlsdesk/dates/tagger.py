"""Tag a text's dates."""

from datetime import date
from itertools import zip_longest

from tlsdesk.dates.arithmetic import iso_value, spelled
from tlsdesk.dates.chronology import count_years_back
from tlsdesk.dates.expressions import bare_words, find_expressions
from tlsdesk.dates.grammar import grammar_for
from tlsdesk.dates.page_dates import page_kind
from tlsdesk.dates.resolution import resolve
from tlsdesk.dates.story import Story, in_apposition
from tlsdesk.domain.corpus.articles import STORY_KINDS, Mention, MentionKind, Precision
from tlsdesk.system.resources import LANGUAGES
from tlsdesk.text.folding import Folded
from tlsdesk.text.sentences import unwrap

_LONGEST_MENTION = 80
_PAGE_REASONS = {
    MentionKind.DATELINE: "a dateline, not a day of the story",
    MentionKind.STAMP: "the page's own date, not a day of the story",
}


def tag_dates(text: str, lang: str, published: date | None) -> list[Mention]:
    """The dates that the text names, in order. Their spans never overlap."""
    grammar = grammar_for(lang)
    folded = Folded(unwrap(text))
    bare = bare_words(folded)
    expressions = find_expressions(folded.text, bare, grammar)
    story = Story(folded.text, bare, grammar, published)
    count_years_back(expressions, story)
    published_on = f"published {spelled(published)}" if published else ""
    mentions: list[Mention] = []
    last_end = 0
    for expression, following in zip_longest(expressions, expressions[1:]):
        resolved = resolve(expression, following, story)
        if resolved is None:
            continue
        kind = page_kind(expression, resolved, folded.text, grammar, published) or resolved.kind
        if kind in STORY_KINDS:
            story.remember(expression, resolved)
        elif kind == MentionKind.DATELINE:
            story.dateline = resolved.day
        start, end = folded.original_span(expression.start, expression.end)
        value = iso_value(resolved.day, resolved.precision)
        reason = _PAGE_REASONS.get(kind, resolved.reason)
        if resolved.from_publication and kind in STORY_KINDS:
            reason = f"{reason}, {published_on}".removeprefix(", ")
        # "Ayer, jueves" and "Monday 9 pm" each name one day once.
        if (
            mentions
            and mentions[-1].value == value
            and end - mentions[-1].start <= _LONGEST_MENTION
            and in_apposition(folded.text, last_end, expression.start)
        ):
            first = mentions.pop()
            start = first.start
            if first.kind != MentionKind.TIME:
                kind, reason = first.kind, first.explanation[first.end - first.start + 4 :]
        explanation = f"'{text[start:end]}', {reason}"
        part = expression.part if resolved.precision != Precision.DAY else ""
        mentions.append(Mention(start, end, value, resolved.precision, kind, explanation, part))
        last_end = expression.end
    return mentions


def has_own_rules(lang: str) -> bool:
    """Without rules of its own, a language has only its explicit dates tagged."""
    return (LANGUAGES / lang / "dates.toml").is_file()
