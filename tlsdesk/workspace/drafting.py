"""Draft, translate and store a timeline."""

from dataclasses import replace

from tlsdesk.dates.tagger import has_own_rules
from tlsdesk.domain.articles import Topic
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timelines import RunSettings
from tlsdesk.domain.wording import counted, listed
from tlsdesk.engines.routing import Router
from tlsdesk.store import timelines, topics
from tlsdesk.store.corpus import StoredCorpus
from tlsdesk.store.project import Project
from tlsdesk.store.translations import StoredTranslations
from tlsdesk.timeline.pipeline import draft_entries
from tlsdesk.timeline.translation import translate_entries
from tlsdesk.workspace.retagging import retag


def draft(project: Project, topic: Topic, settings: RunSettings, progress: Progress) -> int:
    target = language_code(settings.target)
    settings = replace(
        settings,
        target=target,
        sources=tuple(map(language_code, settings.sources)),
        keywords=settings.keywords or topics.keywords_of(project, topic.id),
    )
    router = Router.named(settings.translator)
    retag(project, progress)
    entries = draft_entries(
        StoredCorpus(project, topic.id),
        settings,
        lambda lang: bool(router.routes(lang, target)),
        progress,
    )
    cache = StoredTranslations(project)
    entries, notices = translate_entries(entries, target, router, cache, progress)
    notices += _shortfalls(topic, settings, len({entry.day for entry in entries}))
    progress("Saving", 0, 0)
    with project.transaction():
        return timelines.save_draft(project, topic.id, settings, entries, notices)


def _shortfalls(topic: Topic, settings: RunSettings, day_count: int) -> list[str]:
    held = topic.articles_by_language
    absent = [language_name(lang) for lang in settings.sources if lang not in held]
    used = [lang for lang in held if not settings.sources or lang in settings.sources]
    basic = [language_name(lang) for lang in used if not has_own_rules(lang)]
    notices = []
    if absent:
        notices.append(f"The topic has no articles in {listed(absent)}.")
    if basic:
        notices.append(f"Date tagging is basic for {listed(basic)}: only explicit dates are found.")
    if settings.dates and day_count < settings.dates:
        notices.append(f"The articles support only {counted(day_count, 'date')} in this period.")
    return notices
