"""The work that import does once for each article. It runs in worker processes."""

from tlsdesk.dates.dated_sentences import date_sentences
from tlsdesk.dates.tagger import rules_digest, tag_dates
from tlsdesk.domain.articles import Analysis, Document
from tlsdesk.text.boilerplate import prose_sentences
from tlsdesk.text.folding import fingerprint
from tlsdesk.text.headlines import find_headline
from tlsdesk.text.language import identify_language
from tlsdesk.text.words import searchable

_ENGINE_VERSION = 1
"""Raise it when a change to the code, and not to the rules, changes sentences or mentions."""


def analysis_version() -> str:
    return f"{_ENGINE_VERSION}-{rules_digest()}"


def analyse(document: Document) -> Analysis:
    text = document.text
    lang = document.lang or identify_language(text, document.folder_lang)
    title = document.title or find_headline(text, lang)
    search_text = searchable(text)
    sentences, mentions = date_sentences(
        text, prose_sentences(text, lang), tag_dates(text, lang, document.published)
    )
    return Analysis(
        lang=lang,
        title=title,
        duplicate_group=fingerprint("".join(search_text.split())),
        sentences=sentences,
        mentions=mentions,
        search_title=searchable(title),
        search_text=search_text,
        version=analysis_version(),
    )


def analyse_all(documents: list[Document]) -> list[Analysis]:
    return [analyse(document) for document in documents]
