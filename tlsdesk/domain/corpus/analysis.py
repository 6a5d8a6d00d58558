"""What the annotators find in an article."""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, NamedTuple

SENTENCES, DATES, NAMES = "sentence", "date", "name"
"""Layers of spans. Any other name that an annotator assigns is a new layer."""
SEARCH_TEXT, COPY_KEYS, VECTOR = "search text", "copy keys", "vector"
NOT_SPANS = frozenset((SEARCH_TEXT, COPY_KEYS, VECTOR))


class Span(NamedTuple):
    """A stretch of an article. Its layer's annotator says what the other fields mean."""

    start: int
    end: int
    key: int | str | None
    """Spans can be looked up by it, across articles."""
    kind: str = ""
    subkind: str = ""
    note: str = ""
    detail: str = ""
    sentence: int | None = None
    """The position of the sentence that it belongs to."""


as_span: Callable[[Iterable[Any]], Span] = partial(tuple.__new__, Span)
"""From all its fields, in a third of the time."""


class SearchText(NamedTuple):
    """A title and a text as the search index is given them."""

    title: str = ""
    text: str = ""
    packed: bytes = b""
    """Both. The index forgets a row only when told the same words, whatever folding is by then."""

    @classmethod
    def of(cls, title: str, text: str) -> "SearchText":
        title = title.replace("\n", " ")
        return cls(title, text, zlib.compress(f"{title}\n{text}".encode(), 1))

    @classmethod
    def unpacked(cls, packed: bytes) -> "SearchText":
        title, _, text = zlib.decompress(packed).decode().partition("\n")
        return cls(title, text, packed)


@dataclass(slots=True)
class Analysis:
    """Each annotator in turn fills in its part."""

    lang: str
    title: str
    spans: dict[str, list[Span]] = field(default_factory=dict)
    """By layer, each in the order of the text."""
    search: SearchText = field(default_factory=SearchText)
    exact_key: int = 0
    likeness_keys: tuple[int, ...] = ()
    vector: bytes = b""
    assigned: frozenset[str] = frozenset()
    """What was found anew. Anything else is only there because an annotator needed it."""
    versions: str = ""
    """Each annotator's, as JSON."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Plain tuples pass between processes several times as fast as named ones."""
        spans = {layer: list(map(tuple, each)) for layer, each in self.spans.items()}
        rest = (getattr(self, each.name) for each in fields(self)[3:])
        return _unpickled, (self.lang, self.title, spans, *rest)


def _unpickled(lang: str, title: str, spans: dict[str, list[Any]], *rest: Any) -> Analysis:
    return Analysis(lang, title, {k: list(map(as_span, each)) for k, each in spans.items()}, *rest)
