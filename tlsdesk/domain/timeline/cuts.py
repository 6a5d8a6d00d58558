"""How a shortened line stands to the sentence that it was cut from."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher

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
    words = list(_WORD.finditer(sentence))
    changes = SequenceMatcher(None, _keys(sentence), _keys(line), autojunk=False).get_opcodes()
    return [
        (words[first].start(), words[last - 1].end())
        for change, first, last, *_ in changes
        if change in ("delete", "replace")
    ]
