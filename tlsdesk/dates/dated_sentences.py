"""Join each mention to the sentence that it dates."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from tlsdesk.domain.corpus.articles import HEADING_GAP, Mention, MentionKind, Sentence

_AFTER_HEADING = re.compile(
    r"\s?(?::|\.?-{1,2}|\.?[–—])\s*(?=[^\W\d]|[\"«“])"
    r"|(?:(?<=[a-z])|(?<=\d{4})) (?=[A-ZÀ-Þ][a-zß-ÿ])"
)
_NO_WORDS = re.compile(r"\W*")
_SHORTEST_REST = 20
_BULLET = 3
_HEADINGS = (MentionKind.EXPLICIT, MentionKind.STAMP)


def date_sentences(
    text: str, sentences: Sequence[Sentence], mentions: Sequence[Mention]
) -> tuple[list[Sentence], list[tuple[Mention, int | None]]]:
    """In "16 February: Police fire on…", the date heads the sentence and is cut from it."""
    narrowed = list(sentences)
    ends = [sentence.end for sentence in sentences]
    placed: list[tuple[Mention, int | None]] = []
    for mention in mentions:
        position = bisect_right(ends, mention.start)
        dates_it = False
        if position < len(ends):
            sentence = narrowed[position]
            opens_it = 0 <= mention.start - sentence.start <= _BULLET
            if (
                opens_it
                and mention.kind in _HEADINGS
                and _NO_WORDS.fullmatch(text, sentence.start, mention.start)
            ):
                rest = _AFTER_HEADING.match(text, mention.end, sentence.end - _SHORTEST_REST)
                narrowed[position] = sentence._replace(start=rest.end()) if rest else sentence
            dates_it = mention.start >= sentence.start or _heads(text, mention, sentence)
        placed.append((mention, position if dates_it else None))
    return narrowed, placed


def _heads(text: str, mention: Mention, sentence: Sentence) -> bool:
    before = text[max(0, mention.start - 4) : mention.start]
    opens_line = mention.start < 4 or "\n" in before
    return (
        opens_line
        and sentence.start - mention.end <= HEADING_GAP
        and bool(_NO_WORDS.fullmatch(text, mention.end, max(mention.end, sentence.start)))
    )
