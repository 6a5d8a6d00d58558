"""The keys under which an article meets its copies."""

from tlsdesk.analysis.annotator import Annotator, Batch
from tlsdesk.domain.corpus.analysis import COPY_KEYS, SEARCH_TEXT
from tlsdesk.text.likeness import bare_headline, exact_key, likeness_keys
from tlsdesk.text.words import searchable


def _annotate(batch: Batch) -> None:
    for document, analysis in batch:
        is_headline = document.text == analysis.title
        text = searchable(bare_headline(document.text)) if is_headline else analysis.search.text
        analysis.exact_key = exact_key(text)
        analysis.likeness_keys = likeness_keys(analysis.search.text)


ANNOTATOR = Annotator("copies", _annotate, version=2, assigns=(COPY_KEYS,), needs=(SEARCH_TEXT,))
