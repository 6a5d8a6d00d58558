"""The dates that an article names, each joined to the sentence that it dates.

A date that heads a sentence is cut from it. The sentence's `detail` then holds its first start,
so that dates can be tagged again without splitting sentences again.
"""

from functools import partial

from tlsdesk.analysis.annotator import Annotator, Batch
from tlsdesk.dates.dated_sentences import date_sentences
from tlsdesk.dates.tagger import tag_dates
from tlsdesk.domain.corpus.analysis import DATES, SENTENCES, Span
from tlsdesk.domain.corpus.articles import Sentence
from tlsdesk.system.resources import language_digest


def _annotate(batch: Batch) -> None:
    for document, analysis in batch:
        spans = analysis.spans[SENTENCES]
        whole = [Sentence(int(span.detail or span.start), span.end, 0) for span in spans]
        tagged = tag_dates(document.text, analysis.lang, document.published)
        narrowed, mentions = date_sentences(document.text, whole, tagged)
        for position, (before, after) in enumerate(zip(whole, narrowed, strict=True)):
            if after.start != spans[position].start:
                first_start = "" if after == before else str(before.start)
                spans[position] = spans[position]._replace(start=after.start, detail=first_start)
        analysis.spans[DATES] = [
            Span(m.start, m.end, m.value, str(m.kind), str(m.precision), m.explanation, m.part, at)
            for m, at in mentions
        ]


ANNOTATOR = Annotator(
    "dates",
    _annotate,
    version=4,
    assigns=(DATES, SENTENCES),
    needs=(SENTENCES,),
    data_digest=partial(language_digest, "dates", "calendars"),
)
