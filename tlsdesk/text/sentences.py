"""Sentence boundaries."""

import re
from collections.abc import Iterator

import sentencex

_WRAP_WIDTHS = range(50, 121)
_DOUBLED = re.compile(r"\b(([A-Z])\2)\.(?= ?(?:([A-Z])\3\b|[a-z]))")
_MONSIEUR = re.compile(r"\bM\.(?<![A-Z]\. M\.)(?=\s[A-ZÀ-Þ])")
_OPEN_LINE = re.compile(r"[^.!?:…。\"”»)\s] *$")
# sentencex is quadratic in unclosed quotation marks, so it gets a very long line in pieces.
_LINE = re.compile(r"[^\n]{1,5000}(?![^\n])|[^\n]{1,5000}(?:[.!?](?!\S)|。)|[^\n]{1,5000}")


def unwrap(text: str) -> str:
    """Turn the breaks of text wrapped at a fixed width into spaces. Offsets stay the same."""
    lines = text.split("\n")
    width = max(map(len, lines))
    if width not in _WRAP_WIDTHS:
        return text
    # A line was wrapped if the next line's first word would not have fitted on it.
    wrapped = [
        bool(after.strip()) and len(line) + 1 + len(after.partition(" ")[0]) > width - 2
        for line, after in zip(lines, [*lines[1:], ""], strict=True)
    ]
    open_ends = [bool(_OPEN_LINE.search(line)) for line in lines]
    mid_sentence = sum(w and o for w, o in zip(wrapped, open_ends, strict=True))
    if mid_sentence < max(2, sum(map(bool, lines)) / 4):
        return text
    return "".join(line + (" " if w else "\n") for line, w in zip(lines, wrapped, strict=True))[:-1]


def sentence_spans(text: str, lang: str) -> Iterator[tuple[int, int]]:
    """No sentence crosses a line break, so that a menu never joins the paragraph below it."""
    for line in _LINE.finditer(unwrap(text)):
        # "EE. UU." and "M. Morsi" end no sentence. A letter hides the stop, at the same offsets.
        hidden = _MONSIEUR.sub("Mx", _DOUBLED.sub(r"\1x", line[0]))
        for found in sentencex.get_sentence_boundaries(lang, hidden):
            sentence: str = found["text"]
            start = line.start() + found["start_index"]
            if sentence.strip():
                yield start + len(sentence) - len(sentence.lstrip()), start + len(sentence.rstrip())
