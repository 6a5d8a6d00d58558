"""Find the headline of a page that was saved as bare text, menus and all."""

import math
from collections import defaultdict

from tlsdesk.text.boilerplate import is_furniture
from tlsdesk.text.words import terms

_LINES_TRIED = 200
_OPENING_CHARACTERS = 20_000
_LONGEST = 160
_SHORTENED = 100
_USUAL_LENGTH = 80
_PARAGRAPHS_BEFORE_HEADLINE = 2
_PER_LINE_DISCOUNT = 0.97
_FROM_BODY = 12
_PARAGRAPH_WEIGHT = 3
# Teasers and widgets echo one another, which says little of the article.
_SHORT_LINE_WEIGHT = 0.2
_CONVINCING = 0.6


def find_headline(text: str, lang: str) -> str:
    """The short line near the top or the body that is echoed most; or else the opening words."""
    every_line = (" ".join(line.split()) for line in text[:_OPENING_CHARACTERS].split("\n"))
    lines = [line for line in dict.fromkeys(every_line) if line]
    lines = [line for line in lines if not is_furniture(line, lang)] or lines
    line_terms = [{term for term in terms(line, lang) if not term.isdigit()} for line in lines]
    uses: dict[str, float] = defaultdict(lambda: 1 - _SHORT_LINE_WEIGHT)
    for line, found in zip(lines, line_terms, strict=True):
        for term in found:
            uses[term] += _PARAGRAPH_WEIGHT if len(line) > _LONGEST else _SHORT_LINE_WEIGHT
    # Any number of teasers may come first, so being near the body counts like being near the top.
    body = next((index for index, line in enumerate(lines) if len(line) > _LONGEST), 0)
    best, best_score, paragraphs = "", 0.0, 0
    for index, line in enumerate(lines[:_LINES_TRIED]):
        if len(line) > _LONGEST:
            paragraphs += 1
            if paragraphs > _PARAGRAPHS_BEFORE_HEADLINE:
                break
            continue
        found = line_terms[index]
        echo = sum(math.log(uses[term]) for term in found) / (len(found) + 5)
        distance = min(index, abs(body - index) + _FROM_BODY)
        score = echo * _PER_LINE_DISCOUNT**distance * 0.6**paragraphs
        score *= 0.4 if line.endswith((".", ":")) else 1
        score *= min(1, _USUAL_LENGTH / len(line)) ** 2  # Or the standfirst would win.
        if len(found) >= 2 and score > best_score:
            best, best_score = line, score
    if paragraphs and len(lines[0]) > _LONGEST and best_score < _CONVINCING:
        best = ""
    best = best or (lines[0] if lines else "")
    return best if len(best) <= _LONGEST else best[:_SHORTENED].rsplit(" ", 1)[0] + "…"
