"""How a shortened line stands to the sentence that it was cut from."""

import re
from collections.abc import Collection
from itertools import groupby, takewhile

_UNSPACED = "\u3040-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")
_ADDED = re.compile(r"\[[^\[\]]*\]")


def _keys(text: str) -> list[str]:
    # In capitals, so that a Turkish i is known again at the start of a line.
    return [word.upper().replace("İ", "I") for word in _WORD.findall(text)]


def is_cut_of(line: str, sentence: str) -> bool:
    """Square brackets aside, the line's words are the sentence's, in order."""
    own, source = _keys(_ADDED.sub(" ", line)), iter(_keys(sentence))
    return bool(own) and all(word in source for word in own)


def cuts_of(lines: str, sentences: Collection[str]) -> str:
    """Of the lines, those that were cut from any of the sentences."""
    own = (line for line in lines.split("\n") if any(is_cut_of(line, s) for s in sentences))
    return "\n".join(dict.fromkeys(own))


def additions(line: str, sentence: str) -> list[str]:
    return [added for added in _ADDED.findall(line) if added not in sentence]


def cut_spans(line: str, sentence: str) -> list[tuple[int, int]]:
    """Where the sentence has words that the line lacks."""
    for added in additions(line, sentence):
        line = line.replace(added, " ")
    kept = _places(_keys(line), _keys(sentence))
    runs = groupby(enumerate(_WORD.finditer(sentence)), lambda word: word[0] in kept)
    cut = ([word for _, word in run] for is_kept, run in runs if not is_kept)
    return [(run[0].start(), run[-1].end()) for run in cut]


def _places(own: list[str], source: list[str]) -> set[int]:
    """Of the words in their source, in runs as long as leave room for the rest."""
    backwards = iter(reversed(range(len(source))))
    latest = [next((at for at in backwards if source[at] == word), -1) for word in reversed(own)]
    places: list[int] = []

    def run(start: int) -> int:
        pairs = zip(own[len(places) :], source[start:], strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

    while len(places) < len(own) and latest[-1] >= 0:
        start = max(range(places[-1] + 1 if places else 0, latest[-1 - len(places)] + 1), key=run)
        places += range(start, start + run(start))
    return set(places)
