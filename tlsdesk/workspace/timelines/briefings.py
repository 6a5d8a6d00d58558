"""Brief a topic, a period of it, or chosen articles."""

from collections.abc import Collection
from datetime import date

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.briefings import Briefing, BriefingSettings
from tlsdesk.store.articles import articles
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics import topics
from tlsdesk.timeline.briefing import brief, briefing_candidates
from tlsdesk.timeline.candidates import Candidate
from tlsdesk.timeline.summarizers.registry import POOL_SUMMARIZERS
from tlsdesk.workspace.timelines.drafts import TopicRuns, embedder
from tlsdesk.workspace.translation import translation_service


def candidates_for(
    project: Project, topic: Topic, settings: BriefingSettings, lang: str, progress: Progress
) -> list[Candidate]:
    runs = TopicRuns(project, topic, progress)
    sources = runs.drafter.sources((), topics.keywords_of(project, topic.id))
    ids: Collection[int] = sources.articles
    if settings.article_ids is not None:
        # A chosen article may be a copy, of which the sources hold only the first.
        chosen = set(settings.article_ids)
        groups = {a.duplicate_group for a in runs.corpus.articles() if a.id in chosen}
        ids = {i for i in ids if sources.articles[i].duplicate_group in groups}
    if settings.start or settings.end:
        start, end = settings.start or date.min, settings.end or date.max
        ids = {i for i in ids if (day := sources.articles[i].published) and start <= day <= end}
    return briefing_candidates(runs.corpus, sources, ids, lang)


def make_briefing(
    project: Project, topic: Topic, settings: BriefingSettings, progress: Progress
) -> Briefing:
    service = translation_service(project, settings.lang, "auto", progress)
    embed = embedder(project, settings.summarizer, settings.encoder, progress)
    candidates = candidates_for(project, topic, settings, service.target, progress)
    progress("Summarizing", 0, 0)
    entries = brief(
        candidates, POOL_SUMMARIZERS[settings.summarizer], embed, settings.words, service
    )
    cited = list(dict.fromkeys(entry.citations[0].article_id for entry in entries))
    headers = articles.headers(project, cited)
    return Briefing(service.target, entries, [headers[i] for i in cited], service.notices)
