"""What may be names. Only a whole topic can say which are, and whose.

A span's `kind` holds its cues, its `note` its spelling, and its `detail` its full form.
"""

from bisect import bisect_right

from tlsdesk.analysis.annotator import Annotator, Batch
from tlsdesk.domain.corpus.analysis import NAMES, SENTENCES, as_span
from tlsdesk.names.finder import find_names
from tlsdesk.names.language import lists_digest


def _annotate(batch: Batch) -> None:
    for document, analysis in batch:
        sentences = analysis.spans[SENTENCES]
        ends = [sentence.end for sentence in sentences]
        spans = analysis.spans[NAMES] = []
        for start, end, spelling, cues, in_full in find_names(document.text, analysis.lang):
            at = bisect_right(ends, start)
            sentence = at if at < len(ends) and sentences[at].start <= start else None
            spans.append(as_span((start, end, None, cues, "", spelling, in_full, sentence)))


ANNOTATOR = Annotator(
    "names", _annotate, version=5, assigns=(NAMES,), needs=(SENTENCES,), data_digest=lists_digest
)
