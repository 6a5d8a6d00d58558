"""An article's vector, from its title and first sentences."""

from tlsdesk.analysis.annotator import Annotator, Batch
from tlsdesk.domain.corpus.analysis import SENTENCES, VECTOR
from tlsdesk.engines.encoders.articles import OPENING_SENTENCES, article_vectors
from tlsdesk.engines.encoders.builtin import builtin_version


def _annotate(batch: Batch) -> None:
    openings = [
        " ".join(document.text[s.start : s.end] for s in found.spans[SENTENCES][:OPENING_SENTENCES])
        or document.text[:1000]
        for document, found in batch
    ]
    vectors = article_vectors([analysis.title for _, analysis in batch], openings)
    for (_, analysis), vector in zip(batch, vectors, strict=True):
        analysis.vector = vector


ANNOTATOR = Annotator(
    "vectors",
    _annotate,
    version=1,
    assigns=(VECTOR,),
    needs=(SENTENCES,),
    data_digest=builtin_version,
)
