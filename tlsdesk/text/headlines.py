"""Find the headline of a page that was saved as bare text, menus and all."""

import math
from collections import Counter

from tlsdesk.text.words import terms

_LINES_TRIED = 25
_BODY_CHARACTERS = 6000
_LONGEST = 160
_PER_LINE_DISCOUNT = 0.85


def find_headline(text: str, lang: str) -> str:
    """The early, short line whose words the rest of the text takes up most."""
    opening = text[:_BODY_CHARACTERS]
    lines = list(dict.fromkeys(" ".join(line.split()) for line in opening.split("\n")))
    lines = [line for line in lines if line]
    line_terms = [set(terms(line, lang)) for line in lines]
    uses = Counter(term for found in line_terms for term in found if not term.isdigit())
    best, best_score = lines[0], 0.0
    for index, line in enumerate(lines[:_LINES_TRIED]):
        if len(line) > _LONGEST:
            if best_score or line.endswith("."):
                break
            continue
        echoes = sum(math.log(uses[term]) for term in line_terms[index] if uses[term])
        score = math.sqrt(echoes) * min(1, len(line_terms[index]) / 4) * _PER_LINE_DISCOUNT**index
        if line.endswith("."):
            score /= 2
        if score > best_score:
            best, best_score = line, score
    return best if len(best) <= _LONGEST else best[:_LONGEST].rsplit(" ", 1)[0] + "…"
