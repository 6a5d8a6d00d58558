"""The annotators, each after those that it needs."""

from tlsdesk.analysis.annotators import copies, dates, names, search_text, sentences, vectors

ANNOTATORS = [
    search_text.ANNOTATOR,
    copies.ANNOTATOR,
    sentences.ANNOTATOR,
    dates.ANNOTATOR,
    vectors.ANNOTATOR,
    names.ANNOTATOR,
]
