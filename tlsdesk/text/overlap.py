"""Whether a text repeats a passage of some others."""

from collections.abc import Iterable
from itertools import pairwise

from tlsdesk.text.words import words

_LENGTH, _STRIDE = 30, 10
_SURELY_FOUND = _LENGTH + _STRIDE - 1
_SHORTEST = 6


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def share_kept(text: str, other: str) -> float:
    """Of the text's pairs of neighbouring words, the share that the other has too."""
    own, theirs = (set(pairwise(words(each.casefold()))) for each in (text, other))
    return len(own & theirs) / len(own) if own else float(_plain(text) == _plain(other))


class Passages:
    """A run of 39 characters is always found, and so is a shorter text that is repeated whole."""

    def __init__(self, texts: Iterable[str]) -> None:
        plain = {text for text in map(_plain, texts) if text}
        self._all = "\n".join(plain)
        self._short = [text for text in plain if len(text) < _SURELY_FOUND]
        self._runs = {
            hash(text[at : at + _LENGTH])
            for text in plain
            for at in range(0, len(text) - _LENGTH + 1, _STRIDE)
        }

    def hold(self, text: str) -> bool:
        """All of it, and it is too long to be there by chance."""
        text = _plain(text)
        return len(text) >= _SURELY_FOUND and self.are_in(text) and text in self._all

    def are_in(self, text: str) -> bool:
        text = _plain(text)
        runs = (hash(text[at : at + _LENGTH]) for at in range(len(text) - _LENGTH + 1))
        return (
            not self._runs.isdisjoint(runs)
            or (_SHORTEST <= len(text) < _SURELY_FOUND and text in self._all)
            or any(
                short in text if len(short) >= _SHORTEST else short == text for short in self._short
            )
        )
