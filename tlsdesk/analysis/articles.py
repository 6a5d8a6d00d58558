"""The work that import does once for each article. It runs in worker processes."""

from collections.abc import Sequence
from dataclasses import replace

from tlsdesk.dates.dated_sentences import date_sentences
from tlsdesk.dates.tagger import rules_digest, tag_dates
from tlsdesk.domain.corpus.documents import Analysis, Document
from tlsdesk.engines.encoders.articles import OPENING_SENTENCES, article_vectors
from tlsdesk.engines.encoders.builtin import builtin_version
from tlsdesk.text.boilerplate import prose_sentences
from tlsdesk.text.headlines import find_headline
from tlsdesk.text.language import identify_language
from tlsdesk.text.likeness import exact_key, likeness_keys
from tlsdesk.text.words import searchable

_ENGINE_VERSION = 2
"""Raise it when a change to the code, and not to the rules, changes what analysis finds."""


def analysis_version() -> str:
    return f"{_ENGINE_VERSION}-{rules_digest()}-{builtin_version()}"


def analyse_all(documents: Sequence[Document]) -> list[Analysis]:
    if not documents:
        return []
    analyses = [_analyse(document) for document in documents]
    openings = [
        " ".join(d.text[s.start : s.end] for s in a.sentences[:OPENING_SENTENCES]) or d.text[:1000]
        for d, a in zip(documents, analyses, strict=True)
    ]
    vectors = article_vectors([analysis.title for analysis in analyses], openings)
    return [replace(a, vector=vector) for a, vector in zip(analyses, vectors, strict=True)]


def _analyse(document: Document) -> Analysis:
    text = document.text
    lang = document.lang or identify_language(text, document.folder_lang)
    title = document.title or find_headline(text, lang)
    search_text = searchable(text)
    tagged = tag_dates(text, lang, document.published)
    sentences, mentions = date_sentences(text, prose_sentences(text, lang), tagged)
    return Analysis(
        lang=lang,
        title=title,
        exact_key=exact_key(search_text),
        likeness_keys=likeness_keys(search_text),
        sentences=sentences,
        mentions=mentions,
        search_title=searchable(title),
        search_text=search_text,
        version=analysis_version(),
    )
