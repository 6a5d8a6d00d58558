"""Tag a text's dates."""

from datetime import date

from tlsdesk.dates.arithmetic import iso_value, spelled
from tlsdesk.dates.chronology import count_years_back
from tlsdesk.dates.compounds import join
from tlsdesk.dates.expressions import Expression, bare_words, find_expressions
from tlsdesk.dates.grammar import grammar_for
from tlsdesk.dates.leftovers import mark_leftovers
from tlsdesk.dates.page_dates import page_kind
from tlsdesk.dates.patterns import with_one_lookalike
from tlsdesk.dates.posts import tag_by_post
from tlsdesk.dates.resolution import resolve
from tlsdesk.dates.story import Story
from tlsdesk.domain.corpus.articles import STORY_KINDS, Mention, MentionKind, Precision
from tlsdesk.system.resources import LANGUAGES
from tlsdesk.text.folding import Folded
from tlsdesk.text.sentences import unwrap

_LONGEST_MENTION = 80
_TIMES_IN_A_ROW = 5
_PAGE_REASONS = {
    MentionKind.DATELINE: "a dateline, not a day of the story",
    MentionKind.STAMP: "the page's own date, not a day of the story",
}


def tag_dates(text: str, lang: str, published: date | None) -> list[Mention]:
    """The dates that the text names, in order. Their spans never overlap."""
    return tag_by_post(text, published, lambda post, day: _tag(post, lang, day))


def _tag(text: str, lang: str, published: date | None) -> list[Mention]:
    grammar = grammar_for(lang)
    folded = Folded(unwrap(text))
    plain, bare = with_one_lookalike(folded.text), bare_words(folded)
    expressions = join(find_expressions(plain, bare, grammar), plain, grammar)
    mark_leftovers(expressions, plain, grammar)
    story = Story(plain, bare, expressions, grammar, published)
    count_years_back(expressions, story)
    published_on = f"published {spelled(published)}" if published else ""
    mentions: list[Mention] = []
    previous = None
    for at, expression in enumerate(expressions, 1):
        # A time looks past other times for its day: "from 9 am to 5 pm on Monday".
        ahead = expressions[at : at + _TIMES_IN_A_ROW]
        following = next((e for e in ahead if not (e.is_time and expression.is_time)), None)
        resolved = resolve(expression, following, story)
        if resolved is None:
            story.lose_track(expression)
            continue
        kind = page_kind(expression, resolved, plain, grammar, published) or resolved.kind
        if kind in STORY_KINDS:
            story.remember(expression, resolved)
        elif kind == MentionKind.DATELINE:
            story.dateline = resolved.day
        start, end = folded.original_span(expression.start, expression.end)
        value = iso_value(resolved.day, resolved.precision)
        reason = _PAGE_REASONS.get(kind, resolved.reason)
        if resolved.from_publication and kind in STORY_KINDS:
            reason = f"{reason}, {published_on}".removeprefix(", ")
        if (
            mentions
            and mentions[-1].value == value
            and end - mentions[-1].start <= _LONGEST_MENTION
            and _is_one_phrase(previous, expression, story)
        ):
            first = mentions.pop()
            start = first.start
            if first.kind != MentionKind.TIME:
                kind, reason = first.kind, first.explanation[first.end - first.start + 4 :]
        explanation = f"'{text[start:end]}', {reason}"
        part = expression.part if resolved.precision != Precision.DAY else ""
        mentions.append(Mention(start, end, value, resolved.precision, kind, explanation, part))
        previous = expression
    return mentions


def _is_one_phrase(first: Expression | None, second: Expression, story: Story) -> bool:
    """ "Ayer, jueves", "Monday 9 pm" and "alle 23 di lunedì" each name one day once."""
    if first is None:
        return False
    gap, link = story.text[first.end : second.start], story.grammar.guards["time-of-day"].after
    if first.is_time and not second.is_time and link.fullmatch(gap):
        return True
    return len(gap) <= 4 and not gap.strip(" ,'")


def has_own_rules(lang: str) -> bool:
    """Without rules of its own, a language has only its explicit dates tagged."""
    return (LANGUAGES / lang / "dates.toml").is_file()
