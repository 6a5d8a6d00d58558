"""Find a project's names by their spelling, without waiting for a large topic's list."""

from collections.abc import Callable
from contextlib import closing
from functools import cache, partial
from itertools import islice, starmap

from tlsdesk.domain.corpus.names import Name
from tlsdesk.domain.progress import Progress
from tlsdesk.names.topic import ArticleFinds, topic_names
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import lists, names, spellings
from tlsdesk.store.topics.topics import all_topics
from tlsdesk.workspace.names.updates import update

SMALL_TOPIC = 1000
"""Articles, whose list takes a few seconds, once."""
_SAMPLED = 300


def name_lookup(
    project: Project, topic_id: int | None, progress: Progress
) -> Callable[[str], Name | None]:
    """In one topic or in all. A large one with no list yet has the names of a fair sample."""
    topics = [t for t in all_topics(project) if topic_id in (None, t.id) and t.article_count]
    if sum(topic.article_count for topic in topics) <= SMALL_TOPIC:
        for topic in topics:
            update(project, topic.id, progress)
    unlisted = [t.id for t in topics if not names.names(project, t.id, None, "", 1, hidden=False)]
    sampled = _sampled(project, unlisted, progress) if unlisted else {}

    @cache
    def lookup(spelling: str) -> Name | None:
        stored = spellings.names_spelled(project, topic_id, spelling)
        return next(iter(stored), None) or sampled.get(spellings.key_of(spelling))

    return lookup


def _sampled(project: Project, topic_ids: list[int], progress: Progress) -> dict[str, Name]:
    """By key, the name that it means most often."""
    articles: dict[int, ArticleFinds] = {}
    for topic_id in topic_ids:
        with closing(lists.finds(project, topic_id, progress)) as finds:
            some = starmap(ArticleFinds.of, islice(finds, 1 + _SAMPLED // len(topic_ids)))
            articles |= {article.id: article for article in some}
    found = topic_names(0, articles.values(), partial(lists.text_and_prose, project)).names
    uses = ((count, each, name) for name in found for each, count in name.spellings.items())
    return {spellings.key_of(each): name for _, each, name in sorted(uses, key=lambda u: u[:2])}
