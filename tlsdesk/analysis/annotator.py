"""What an annotator declares."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.documents import Document

Batch = Sequence[tuple[Document, Analysis]]


class Annotator(NamedTuple):
    name: str
    annotate: Callable[[Batch], None]
    """Fills in each analysis, whose language and title outrank the document's."""
    version: int
    """Raise it when a change to the code changes what is found."""
    assigns: tuple[str, ...]
    needs: tuple[str, ...] = ()
    """Layers of spans, or the search text."""
    data_digest: Callable[[], str] = str
    """Of its rules or model, so that a change to them is noticed by itself."""
