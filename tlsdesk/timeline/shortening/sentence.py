"""A sentence while it is being cut: its punctuation, its quotations and its days."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import regex

from tlsdesk.domain.corpus.articles import MentionKind
from tlsdesk.domain.corpus.evidence import DayReference
from tlsdesk.timeline.shortening.rules import DAY_SIGNS, OTHER_DAY, OWN_DAY, Rules

_PIECE = regex.compile(r"\s+|(?i:-[lr]rb-)|``|''|.", regex.DOTALL)
_TREEBANK = {"-lrb-": "(", "-rrb-": ")", "``": "“", "''": '"'}
_SIGNS = dict.fromkeys("“”„«»「」", '"') | dict.fromkeys("‘’", "'") | dict.fromkeys("，、", ",")
_SIGNS |= dict.fromkeys([*OWN_DAY.values(), *OTHER_DAY.values()], "_")
_PIECES_KEPT = 4096
_IS_TOKENIZED = regex.compile(r" [.,](?: |$)")
_STRAY_SPACE = regex.compile(r" (?=[,.;:](?: |$|[\"')])|\)|'(?:s|ve|m|re|ll|d)\b)|(?<=\() ")
# One that is never closed runs to the end.
_QUOTATION = regex.compile(rf"""(?<!\w)'(?=[\w{DAY_SIGNS}])(?!s\b).*?(?:'(?!\w)|$)|"[^"]*(?:"|$)""")
_CLOSES_ONLY = regex.compile(r'[^"]*[^\s(:]"[^"]*$')
_FULL_STOP = regex.compile(r"""\.[\s"')]*$""")
_ENDED = regex.compile(r"""[.!?。][\s"')]*$""")
_CLOCK = regex.compile(r"\d\d?(?:[:.h]\d| ?(?:h|[ap]\.?m)\b)")
_TWO_PARTS = regex.compile(r"\D+, \D+")
_TITLE = regex.compile(r"(?<=\w )\p{Lu}")
_WORD = regex.compile(rf"[\w{DAY_SIGNS}][^ ]*")


class Piece(NamedTuple):
    text: str
    sign: str
    """The one character that rules see."""
    day: date | None = None
    is_quoted: bool = False
    is_dated: bool = False
    """The line's own day is named here, or was until it was cut."""


class Sentence:
    def __init__(
        self, text: str, day: date, references: Iterable[DayReference], rules: Rules
    ) -> None:
        self._capitals = rules.capitals
        self._take(_pieces(text, day, references, rules))
        self._has_full_stop = bool(_FULL_STOP.search(self.signs))
        self._unspace()
        if _CLOSES_ONLY.match(self.signs):
            spans = [(0, self.signs.index('"') + 1)]
        else:
            spans = [found.span() for found in _QUOTATION.finditer(self.signs)]
        for start, end in spans:
            inside = slice(start + 1, end)
            self.pieces[inside] = (p._replace(is_quoted=True) for p in self.pieces[inside])

    def _take(self, pieces: list[Piece]) -> None:
        self.pieces, self.signs = pieces, "".join([piece.sign for piece in pieces])

    def _unspace(self) -> None:
        """Tokenized text has spaces round its punctuation."""
        if not _IS_TOKENIZED.search(signs := self.signs):
            return
        stray = {found.start() for found in _STRAY_SPACE.finditer(signs)}
        if signs.count('"') % 2 == 0:
            for found in regex.finditer(r'"[^"]*"', signs):
                stray |= {at for at in (found.start() + 1, found.end() - 2) if signs[at] == " "}
                self.pieces[found.start()] = self.pieces[found.end() - 1] = Piece('"', '"')
        self._take([piece for at, piece in enumerate(self.pieces) if at not in stray])

    def is_free(self, start: int, end: int) -> bool:
        """Whether the span lies in no quotation, and splits none, nor a pair of brackets."""
        edges = self.pieces[start], *self.pieces[end : end + 1]
        span = self.signs[start:end]
        return span.count("(") == span.count(")") and not any(p.is_quoted for p in edges)

    def is_dated(self, start: int, end: int) -> bool:
        return any(piece.is_dated for piece in self.pieces[start:end])

    def cut(self, start: int, end: int) -> None:
        """Closes the gap, and leaves no comma or space over."""
        was_dated, signs = self.is_dated(start, end), self.signs
        left, right = signs[:start].rstrip(" "), signs[end:].lstrip(" ")
        is_spaced = " " in (signs[len(left) : start + 1] + signs[end - 1 : len(signs) - len(right)])
        opens_clause = not left or (left[-1] == "," and right[:1].isalnum())
        if left.endswith("(") and right.startswith(")"):
            left, right = left[:-1].rstrip(" "), right[1:]
        elif not left or left[-1] in ",(:;":
            right = right.lstrip(", ")
        if not right or right[0] in ".。;:)":
            left = left.rstrip(", ")
            right = right.removeprefix(".") if left.endswith(".") else right
        before, after = self.pieces[: len(left)], self.pieces[len(signs) - len(right) :]
        if before and after and is_spaced and right[0] not in " ,.。;:)" and left[-1] != "(":
            before.append(Piece(" ", " "))
        if not before and after and not regex.match(r"\w+\p{Lu}", right):
            first = after[0].text
            after[0] = after[0]._replace(
                text=self._capitals.get(first[0], first[0].upper()) + first[1:]
            )
        pieces = before + after
        if was_dated:
            at = len(before) if opens_clause else len(left.rstrip(",")) - 1
            pieces[at] = pieces[at]._replace(is_dated=True)
        lacks_stop = self._has_full_stop and not _ENDED.search(left + right)
        self._take(pieces + [_piece(".")] * lacks_stop)

    def replace(self, start: int, end: int, added: str) -> None:
        added = added[0].upper() + added[1:] if start == 0 else added
        self._take([*self.pieces[:start], Piece(f"[{added}]", "_"), *self.pieces[end:]])

    def __str__(self) -> str:
        return "".join(piece.text for piece in self.pieces)


def word_count(signs: str) -> int:
    return len(_WORD.findall(signs))


def _pieces(text: str, day: date, references: Iterable[DayReference], rules: Rules) -> list[Piece]:
    pieces: list[Piece] = []
    read = 0
    for ref in sorted(references, key=lambda ref: ref.offset):
        is_relative = ref.kind == MentionKind.RELATIVE
        phrase = " ".join(text[ref.offset : ref.offset + ref.length].split())
        # A programme may be called "This Morning".
        if ref.offset < read or not phrase or (is_relative and _TITLE.match(text, ref.offset)):
            continue
        is_weekday = ref.kind == MentionKind.WEEKDAY
        if is_weekday and rules.part("habit").search(text, endpos=ref.offset + ref.length):
            continue
        sign = (OWN_DAY if ref.day == day else OTHER_DAY)[_kind(ref, phrase, rules)]
        pieces += map(_piece, _PIECE.findall(text, read, ref.offset))
        read = ref.offset + ref.length
        # In "hoy, lunes, que…", the second comma belongs to the phrase, as the first does.
        has_comma = _TWO_PARTS.fullmatch(phrase) or (not ref.offset and ", " in phrase)
        is_enclosed = has_comma and text.startswith(", ", read)
        if is_enclosed and not rules.part("end").match(text, read):
            phrase, read = f"{phrase},", read + 1
        pieces.append(Piece(phrase, sign, ref.day, is_dated=ref.day == day))
    return [*pieces, *map(_piece, _PIECE.findall(text.rstrip(), read))]


def _kind(ref: DayReference, phrase: str, rules: Rules) -> str:
    """A date cannot stand in for "within two weeks", nor for "5 pm today"."""
    if ref.kind == MentionKind.EXPLICIT or not rules.is_full:
        return ref.kind
    is_plain = ref.kind == MentionKind.WEEKDAY or rules.part("nearby").search(phrase)
    return ref.kind if is_plain and not _CLOCK.match(phrase) else "counted"


@lru_cache(_PIECES_KEPT)
def _piece(text: str) -> Piece:
    shown = " " if text.isspace() else _TREEBANK.get(text.lower(), text)
    return Piece(shown, _SIGNS.get(shown, shown))
