"""Find the stories in a sample of a pile, then place the rest of its articles among them."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from tlsdesk.domain.corpus.stories import Opening, Story
from tlsdesk.domain.progress import Progress
from tlsdesk.stories.clustering import STRAY, cluster, is_mixed, nearest, profiles
from tlsdesk.stories.features import Describer
from tlsdesk.stories.naming import story_name

Read = Callable[[Sequence[int]], list[Opening]]

_SAMPLED, _GLANCED_AT, _ARTICLES_A_STEP = 4000, 400, 4000
_NAMED_FROM, _HEADLINES = 60, 3
_DATED = 0.25


class _Member(NamedTuple):
    fit: float
    id: int
    lang: str
    published: date | None


def find_stories(shuffled: Sequence[int], read: Read, progress: Progress) -> list[Story]:
    """The largest first."""
    progress("Finding stories", 0, len(shuffled))
    if not (sample := read(shuffled[:_SAMPLED])):
        return []
    describer = Describer()
    features = describer.describe(sample)
    progress("Finding stories", 0, len(shuffled))
    labels = cluster(features, [article.lang for article in sample])
    stories = profiles(features, labels)
    fits = nearest(features, stories)[1]
    members: dict[int, list[_Member]] = {}

    def place(articles: Sequence[Opening], labels: list[int], fits: list[float]) -> None:
        for a, label, fit in zip(articles, labels, fits, strict=True):
            members.setdefault(label, []).append(_Member(fit, a.id, a.lang, a.published))

    place(sample, labels.tolist(), fits.tolist())
    for first in range(_SAMPLED, len(shuffled), _ARTICLES_A_STEP):
        progress("Finding stories", first, len(shuffled))
        if more := read(shuffled[first : first + _ARTICLES_A_STEP]):
            labels, fits = nearest(describer.describe(more), stories)
            place(more, labels.tolist(), fits.tolist())
    sampled = {article.id: article for article in sample}
    found = [_story(held, sampled) for label, held in members.items() if label != STRAY]
    return sorted(found, key=lambda story: -len(story.articles))


def holds_several(shuffled: Sequence[int], read: Read) -> bool:
    if not (sample := read(shuffled[:_GLANCED_AT])):
        return False
    features = Describer().describe(sample)
    return is_mixed(features, cluster(features, [article.lang for article in sample]))


def _story(members: list[_Member], sampled: dict[int, Opening]) -> Story:
    members.sort(key=lambda member: -member.fit)
    typical = [sampled[member.id] for member in members if member.id in sampled]
    days = [member.published for member in members if member.published]
    days *= len(days) >= _DATED * len(members)  # A stray's day must not pass for the period.
    languages = dict(Counter(member.lang for member in members).most_common())
    return Story(
        story_name(typical[:: len(typical) // _NAMED_FROM + 1]),
        tuple(member.id for member in members),
        min(days, default=None),
        max(days, default=None),
        languages,
        _headlines(typical, languages),
    )


def _headlines(typical: Sequence[Opening], sizes: dict[str, int]) -> tuple[str, ...]:
    """English first, then the other languages' most typical in turn, the largest first."""
    taken, turns = Counter[str](), dict[str, tuple[int, bool, int]]()
    for article in typical:
        taken[lang := article.lang] += 1
        turns.setdefault(article.title, (taken[lang], lang != "en", -sizes[lang]))
    return tuple(sorted(turns, key=turns.__getitem__)[:_HEADLINES])
