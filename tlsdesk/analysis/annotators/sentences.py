"""The sentences that read as prose. A span's key is the sentence's fingerprint."""

from functools import partial

from tlsdesk.analysis.annotator import Annotator, Batch
from tlsdesk.domain.corpus.analysis import SENTENCES, as_span
from tlsdesk.system.resources import language_digest
from tlsdesk.text.boilerplate import prose_sentences


def _annotate(batch: Batch) -> None:
    for document, analysis in batch:
        found = prose_sentences(document.text, analysis.lang, analysis.title)
        analysis.spans[SENTENCES] = [
            as_span((*sentence, "", "", "", "", None)) for sentence in found
        ]


ANNOTATOR = Annotator(
    "sentences",
    _annotate,
    version=2,
    assigns=(SENTENCES,),
    data_digest=partial(language_digest, "prose"),
)
