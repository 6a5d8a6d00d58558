"""Gather a large topic's sources once, for all runs until its articles change."""

import hashlib

from tlsdesk import __version__
from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics.digests import digest
from tlsdesk.timeline.scope import VERSION, gather_sources
from tlsdesk.timeline.sources import Sources
from tlsdesk.workspace.names.corpus import NamedCorpus

FEWEST_ARTICLES = 2000


def kept_sources(project: Project, topic: Topic, corpus: NamedCorpus, scope: Scope) -> Sources:
    if topic.article_count < FEWEST_ARTICLES or scope.article_ids is not None:
        return gather_sources(corpus, scope)
    # All that they depend on, but the articles themselves.
    given = (
        *(__version__, VERSION, topic.id, scope.languages, scope.keywords),
        sorted(corpus.left_out),
        [corpus.names_meant(keyword) for keyword in scope.keywords],
    )
    key = hashlib.sha256(ascii(given).encode()).hexdigest()
    packed = digest(project, key, lambda: gather_sources(corpus, scope).packed())
    return Sources.unpacked(corpus, packed)
