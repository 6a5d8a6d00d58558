"""Translate entries, headlines and whole articles."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache

from tlsdesk.domain.corpus.articles import Article, ArticleHeader, ArticleTranslation
from tlsdesk.domain.errors import InputError, TranslationError
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.engines.translators.glossary import Glossary
from tlsdesk.engines.translators.router import Router
from tlsdesk.engines.translators.service import NameFinder, TranslationService
from tlsdesk.store.caches import StoredTranslations
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics.glossary import read_glossary
from tlsdesk.text.sentences import sentence_spans


def translation_service(
    project: Project, target: str, translator: str, progress: Progress, topic_id: int | None = None
) -> TranslationService:
    target, router = language_code(target), Router.named(translator, progress)
    names, terms = readers_names(project, target, topic_id, progress), read_glossary(project)

    def mistranslation(original: str, lang: str, text: str) -> str:
        from tlsdesk.timeline.inventions.checks import Said, mistranslation_in

        chosen = [name for *_, name in Glossary(terms, target).found_in(original)]
        spellings = [*chosen, *(kept.spelling for kept in names(original, lang))]
        return mistranslation_in(Said(text, target), Said(original, lang), spellings)

    stored = StoredTranslations(project)
    return TranslationService(target, router, stored, terms, names, mistranslation, progress)


def readers_names(
    project: Project, target: str, topic_id: int | None, progress: Progress
) -> NameFinder:
    """Nothing is read until there is a sentence to find names in."""

    @cache
    def finder() -> NameFinder:
        from tlsdesk.names.readers_names import ReadersNames
        from tlsdesk.workspace.names.lookup import name_lookup

        return ReadersNames(target, name_lookup(project, topic_id, progress)).found_in

    return lambda text, lang: finder()(text, lang)


def translate_article(article: Article, service: TranslationService) -> ArticleTranslation:
    if article.lang == service.target:
        raise InputError(f"The article is already in {language_name(article.lang)}")
    text, spans = article.text, list(sentence_spans(article.text, article.lang))
    sentences = [article.title, *(" ".join(text[start:end].split()) for start, end in spans)]
    title, *translations = service.translate([(sentence, article.lang) for sentence in sentences])
    routes = dict.fromkeys(translation.route for translation in translations if translation)
    if not routes:
        raise TranslationError(" ".join(service.notices))
    body, faults, read = io.StringIO(), [], 0
    for (start, end), new in zip(spans, translations, strict=True):
        body.write(text[read:start] or (" " if read else ""))
        first, read = body.tell(), end
        body.write(new.text if new else text[start:end])
        if new is None or new.fault:
            faults.append((first, body.tell(), new.fault if new else "is missing"))
    heading = title.text if title else article.title
    return ArticleTranslation(
        article.id, service.target, heading, body.getvalue(), ", ".join(routes), faults
    )


def translated_entries(
    project: Project, entries: Sequence[Entry], lang: str, progress: Progress
) -> tuple[list[Entry], list[str]]:
    """What is in the language already stays as it is, and so does what the notices name."""
    service = translation_service(project, lang, "auto", progress)
    return translated_by(service, entries), service.notices


def translated_headlines(
    service: TranslationService, articles: Iterable[ArticleHeader]
) -> dict[int, Entry]:
    titles = {a.id: Entry(a.published or date.max, a.title, a.lang) for a in articles if a.title}
    done = zip(titles, translated_by(service, list(titles.values())), strict=True)
    return {article_id: line for article_id, line in done if line.translated_by}


def translated_by(service: TranslationService, entries: Sequence[Entry]) -> list[Entry]:
    translations = service.translate([(" ".join(e.text.split()), e.lang) for e in entries])
    return [
        replace(
            entry,
            text=new.text,
            lang=service.target,
            translated_by=new.route,
            translated_from=entry.lang,
            fault=new.fault,
        )
        if new
        else entry
        for entry, new in zip(entries, translations, strict=True)
    ]
