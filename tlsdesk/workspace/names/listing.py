"""Make the rows of a topic's list of names: all of them, or those that new articles change."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial, reduce
from itertools import chain, count, groupby, pairwise, starmap
from operator import iadd, itemgetter

import numpy as np
from numpy.typing import NDArray

from tlsdesk.domain.corpus.names import Name, NameRule
from tlsdesk.domain.progress import Progress
from tlsdesk.names.topic import ArticleFinds, Listed, TopicNames, topic_names
from tlsdesk.store.file.project import Project
from tlsdesk.store.imports.fresh_corpus import without_copies
from tlsdesk.store.names import lists, names, spellings

STAGE = "Finding names"
_STEPS_A_REPORT = 200


def all_rows(
    project: Project, topic_id: int, rules: Sequence[NameRule], progress: Progress
) -> lists.Rows:
    articles = starmap(ArticleFinds.of, lists.finds(project, topic_id, progress))
    read = partial(lists.text_and_prose, project)
    found = topic_names(topic_id, articles, read, rules, _pause(progress))
    return _rows(topic_id, found, range(len(found.names)))


def added_rows(
    project: Project,
    topic_id: int,
    ids: Sequence[int],
    rules: Sequence[NameRule],
    progress: Progress,
) -> lists.Rows:
    articles = starmap(ArticleFinds.of, lists.finds(project, topic_id, progress, ids))
    fresh = set(without_copies(project, topic_id, ids))
    weighed = (a if a.id in fresh else a._replace(copy_group=None) for a in articles)
    by_id = cache(partial(names.name, project, topic_id))

    @cache
    def bearers(spelling: str) -> list[Name]:
        held = spellings.bearers(project, topic_id, [spellings.key_of(spelling)]).values()
        alike = (by_id(bearer.name_id) for bearer in chain.from_iterable(held))
        return [name for name in alike if name and spelling in name.spellings]

    read, listed = partial(lists.text_and_prose, project), Listed(bearers, by_id)
    found = topic_names(topic_id, weighed, read, rules, _pause(progress), listed)
    return _rows(topic_id, found, lists.ranks(project, topic_id, found.names))


def _pause(progress: Progress) -> Callable[[], None]:
    steps = count()

    def pause() -> None:
        if next(steps) % _STEPS_A_REPORT == 0:
            progress(STAGE, 0, 0)

    return pause


def _rows(topic_id: int, found: TopicNames, ranks: Sequence[int]) -> lists.Rows:
    mentions = found.mentions
    counted = zip(found.names, ranks, _counts(mentions, len(ranks)), strict=True)
    named = list(starmap(lists.name_row, counted))
    mentions[:, 3] = np.array(ranks, np.int32)[mentions[:, 3]]
    by_article = [lists.mentions_row(i, topic_id, each) for i, each in _by_article(mentions)]
    spelled = map(spellings.rows, found.names, ranks)
    return lists.Rows(named, by_article, sorted(chain.from_iterable(spelled)))


def _counts(mentions: NDArray[np.int32], count: int) -> Iterator[list[int]]:
    """For each name in turn, its articles' ids, each followed by its number of mentions."""
    pairs = mentions[:, 3].astype(np.int64)
    pairs <<= 32
    pairs += mentions[:, 0]
    pairs.sort()
    edges = np.searchsorted(pairs, np.arange(count + 1, dtype=np.int64) << 32)
    pairs &= 2**32 - 1
    for at, end in pairwise(edges.tolist()):
        yield list(chain.from_iterable(Counter(pairs.data[at:end]).items()))


def _by_article(mentions: NDArray[np.int32]) -> Iterator[tuple[int, list[int]]]:
    """In order of id. An article's rows lie together, or in two places if it was read again."""
    ids = mentions[:, 0]
    edges = [*np.flatnonzero(np.diff(ids, prepend=np.int32(-1))).tolist(), len(ids)]
    blocks = sorted(zip(ids[edges[:-1]].tolist(), edges, edges[1:], strict=False))
    for article_id, own in groupby(blocks, itemgetter(0)):
        rows = (mentions[at:end, 1:].ravel().tolist() for _, at, end in own)
        yield article_id, reduce(iadd, rows)
