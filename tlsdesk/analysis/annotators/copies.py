"""The keys under which an article meets its copies."""

from tlsdesk.analysis.annotator import Annotator, Batch
from tlsdesk.domain.corpus.analysis import COPY_KEYS, SEARCH_TEXT
from tlsdesk.text.likeness import exact_key, likeness_keys


def _annotate(batch: Batch) -> None:
    for _, analysis in batch:
        analysis.exact_key = exact_key(analysis.search.text)
        analysis.likeness_keys = likeness_keys(analysis.search.text)


ANNOTATOR = Annotator("copies", _annotate, version=1, assigns=(COPY_KEYS,), needs=(SEARCH_TEXT,))
