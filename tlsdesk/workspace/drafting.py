"""Draft, translate and store a timeline."""

from dataclasses import replace

from tlsdesk.dates.tagger import has_own_rules
from tlsdesk.domain.articles import Topic
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timelines import RunSettings
from tlsdesk.domain.wording import counted, listed
from tlsdesk.engines.encoders.embedder import Embedder
from tlsdesk.engines.encoders.registry import load_encoder
from tlsdesk.store import timelines, topics
from tlsdesk.store.caches import StoredEmbeddings
from tlsdesk.store.corpus import StoredCorpus
from tlsdesk.store.project import Project
from tlsdesk.timeline.pipeline import draft_entries
from tlsdesk.workspace.retagging import retag
from tlsdesk.workspace.translating import translate_entries, translation_service


def draft(project: Project, topic: Topic, settings: RunSettings, progress: Progress) -> int:
    target = language_code(settings.target)
    settings = replace(
        settings,
        target=target,
        sources=tuple(map(language_code, settings.sources)),
        keywords=settings.keywords or topics.keywords_of(project, topic.id),
    )
    service = translation_service(project, target, settings.translator, progress)
    embed = Embedder(load_encoder(settings.encoder), StoredEmbeddings(project), progress)
    retag(project, progress)
    corpus = StoredCorpus(project, topic.id)
    entries = translate_entries(
        draft_entries(corpus, settings, embed, service.can_translate, progress), service
    )
    notices = list(dict.fromkeys(service.notices))
    if doubtful := sum(bool(entry.fault) for entry in entries):
        notices.append(f"{counted(doubtful, 'translation')} flagged for checking.")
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
