"""Find the headline of a page that was saved as bare text, menus and all."""

import math
from collections import Counter

from tlsdesk.text.boilerplate import is_furniture
from tlsdesk.text.words import terms

_LINES_TRIED = 60
_OPENING_CHARACTERS = 10_000
_LONGEST = 160
_SHORTENED = 100
_PARAGRAPHS_BEFORE_HEADLINE = 2
_PER_LINE_DISCOUNT = 0.97
_PARAGRAPH_WEIGHT = 3
_CONVINCING = 0.7


def find_headline(text: str, lang: str) -> str:
    """The early, short line that the paragraphs echo most; failing that, the opening words."""
    every_line = (" ".join(line.split()) for line in text[:_OPENING_CHARACTERS].split("\n"))
    lines = [line for line in dict.fromkeys(every_line) if line]
    lines = [line for line in lines if not is_furniture(line, lang)] or lines
    line_terms = [{term for term in terms(line, lang) if not term.isdigit()} for line in lines]
    uses: Counter[str] = Counter()
    for line, found in zip(lines, line_terms, strict=True):
        uses.update(dict.fromkeys(found, _PARAGRAPH_WEIGHT if len(line) > _LONGEST else 1))
    best, best_score, paragraphs = "", 0.0, 0
    for index, line in enumerate(lines[:_LINES_TRIED]):
        if len(line) > _LONGEST:
            paragraphs += 1
            if paragraphs > _PARAGRAPHS_BEFORE_HEADLINE:
                break
            continue
        found = line_terms[index]
        echo = sum(math.log(uses[term]) for term in found) / (len(found) + 5)
        score = echo * _PER_LINE_DISCOUNT**index * 0.6**paragraphs
        score *= 0.4 if line.endswith((".", ":")) else 1
        score *= min(1, _SHORTENED / len(line)) ** 2  # Or the standfirst would win.
        if len(found) >= 2 and score > best_score:
            best, best_score = line, score
    if paragraphs and len(lines[0]) > _LONGEST and best_score < _CONVINCING:
        best = ""
    best = best or (lines[0] if lines else "")
    return best if len(best) <= _LONGEST else best[:_SHORTENED].rsplit(" ", 1)[0] + "…"
