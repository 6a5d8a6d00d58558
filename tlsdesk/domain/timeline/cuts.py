"""How a shortened line stands to the sentence that it was cut from."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher
from typing import NamedTuple

_UNSPACED = "\u3040-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")
_ADDED = r"\[[^\[\]]*\]"
_WORD_OR_ADDED = re.compile(f"{_ADDED}|{_WORD.pattern}")


class Part(NamedTuple):
    text: str
    is_cut: bool = False
    is_added: bool = False


def _key(word: str) -> str:
    # In capitals, so that a Turkish i is known again at the start of a line.
    return word.upper().replace("İ", "I")


def is_cut_of(line: str, sentence: str) -> bool:
    """Square brackets aside, the line's words are the sentence's, in order."""
    source = map(_key, _WORD.findall(sentence))
    own = _WORD.findall(re.sub(_ADDED, " ", line))
    return bool(own) and all(_key(word) in source for word in own)


def cuts_of(lines: str, sentences: Collection[str]) -> str:
    """Of the lines, those that were cut from any of the sentences."""
    own = (line for line in lines.split("\n") if any(is_cut_of(line, s) for s in sentences))
    return "\n".join(dict.fromkeys(own))


def compared(line: str, sentence: str) -> list[Part]:
    """The whole sentence, with what the line lacks and what it adds."""
    old, new = (list(_WORD_OR_ADDED.finditer(text)) for text in (sentence, line))
    ours, theirs = ([_key(word[0]) for word in words] for words in (old, new))
    changes = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    parts, read = [], 0
    for change, first, last, start, end in changes:
        if change == "equal":
            continue
        at = old[first].start() if first < len(old) else len(sentence)
        parts.append(Part(sentence[read:at]))
        read = old[last - 1].end() if last > first else at
        parts.append(Part(sentence[at:read], is_cut=True))
        if added := " ".join(word[0] for word in new[start:end] if word[0].startswith("[")):
            parts.append(Part(f" {added}" if last > first else f"{added} ", is_added=True))
    return [part for part in [*parts, Part(sentence[read:])] if part.text]
