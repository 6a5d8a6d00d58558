"""The title and text in the form that the search index holds."""

from itertools import chain

from tlsdesk.analysis.annotator import Annotator, Batch
from tlsdesk.domain.corpus.analysis import SEARCH_TEXT, SearchText
from tlsdesk.text.folding import fingerprint
from tlsdesk.text.words import searchable

_TRIED = (range(0x3500), range(0xAC00, 0xAD00), range(0xFB00, 0x10000))


def _annotate(batch: Batch) -> None:
    for document, analysis in batch:
        analysis.search = SearchText.of(searchable(analysis.title), searchable(document.text))


def _folding_digest() -> str:
    """Folding also follows Python's version of Unicode, so it is tried on each script."""
    characters = "".join(map(chr, chain(*_TRIED)))
    return f"{fingerprint(searchable(characters)):x}"


ANNOTATOR = Annotator(
    "search text", _annotate, version=1, assigns=(SEARCH_TEXT,), data_digest=_folding_digest
)
