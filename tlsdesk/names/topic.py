"""From the finds in a topic's articles to its names and their mentions."""

import gc
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tlsdesk.domain.corpus.names import Name, NameKind, NameRule
from tlsdesk.names.cues import Find
from tlsdesk.names.grouping import group_terms
from tlsdesk.names.language import language
from tlsdesk.names.regions import Region
from tlsdesk.names.repeats import Repeats
from tlsdesk.names.rules import apply_rules
from tlsdesk.names.spellings import display_name, press_spellings
from tlsdesk.names.terms import Group, Mention, Tally
from tlsdesk.text.folding import fingerprint

VERSION = 5
"""Raise it when a change to the grouping or to the gazetteer changes a topic's names."""
_TERMS_TO_FIND_AGAIN = 3000
_ID_BITS = 2**52 - 1  # So that JavaScript reads an id exactly.


class ArticleFinds(NamedTuple):
    id: int
    lang: str
    copy_group: int
    mentions: Sequence[Mention]


class TopicNames(NamedTuple):
    names: list[Name]
    """The weightiest first."""
    mentions: NDArray[np.int64]
    """A row each, in order: the article's id, start, end, and the name's place in `names`."""


ReadArticle = Callable[[int], tuple[str, Sequence[tuple[int, int]]]]
"""Gives an article's text and the spans of its prose."""


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Millions of objects are made that all last, so the collector would walk them in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collecting()
def topic_names(
    topic_id: int,
    articles: Iterable[ArticleFinds],
    read: ReadArticle,
    rules: Sequence[NameRule] = (),
    pause: Callable[[], None] = lambda: None,
) -> TopicNames:
    """`pause` is called often, and may raise to cancel."""
    tally, ids, copy_groups, uncased = Tally(), [], [], []
    for number, article in enumerate(articles):
        ids.append(article.id)
        copy_groups.append(article.copy_group)
        tally.add(number, article.lang, article.mentions)
        if not language(article.lang).is_cased:
            uncased.append((number, article.lang, [mention[:2] for mention in article.mentions]))
    tally.drop_opening_words()
    if uncased:
        ranked = enumerate(tally.terms().items())
        telling = {
            key: t for n, (key, t) in ranked if n < _TERMS_TO_FIND_AGAIN or not t.language.is_cased
        }
        repeats = Repeats(group_terms(telling, pause))
        for number, lang, held in uncased:
            pause()
            text, prose = read(ids[number])
            found = repeats.find(text, lang, held)
            tally.add(number, lang, [(*find, _is_in(prose, find)) for find in found])
    groups = group_terms(terms := tally.terms(), pause)
    apply_rules(groups, rules, Region(terms.values()))
    groups = [group for group in groups if group.kind and group.forms]
    mentions = _mentions(tally, groups)
    weights = _weights(mentions, np.array(copy_groups, np.int64), len(groups))
    names = []
    for group, weight in zip(groups, weights.tolist(), strict=True):
        pause()
        names.append(_name(topic_id, group, weight))
    return _in_order(names, mentions, np.array(ids, np.int64))


def _is_in(spans: Sequence[tuple[int, int]], find: Find) -> bool:
    position = bisect_right(spans, find.start, key=lambda span: span[0])
    return position > 0 and find.start < spans[position - 1][1]


def _mentions(tally: Tally, groups: Sequence[Group]) -> NDArray[np.int32]:
    """The tally's rows, with groups in place of forms, and without what is no name."""
    group_of = np.full(len(tally.forms), -1, np.int32)
    for number, group in enumerate(groups):
        group_of[[tally.forms[form] for form in group.forms]] = number
    rows = np.frombuffer(tally.mentions, np.int32).reshape(-1, 5)
    rows = rows[group_of[rows[:, 3]] >= 0]
    rows[:, 3] = group_of[rows[:, 3]]
    return rows


def _weights(rows: NDArray[np.int32], copies: NDArray[np.int64], count: int) -> NDArray[np.intp]:
    stories = np.unique(copies, return_inverse=True)[1]
    prose = rows[rows[:, 4] == 1]
    pairs = np.unique(stories[prose[:, 0]] * count + prose[:, 3])
    return np.bincount(pairs % max(1, count), minlength=count)


def _name(topic_id: int, group: Group, weight: int) -> Name:
    counts = Counter[str]()
    for form, count in group.forms.items():
        counts[form.spelling] += count
    spellings = dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
    press, place = press_spellings(group), group.place
    own = group.renamed if "" in group.renamed else press | group.renamed
    shown = display_name(group, press, counts)
    return Name(
        *(0, topic_id, shown, NameKind(group.kind or ""), weight, counts.total(), spellings, own),
        reference=group.reference,
        lat=place.lat if place else None,
        lon=place.lon if place else None,
        country=place.country if place else "",
        hidden=group.hidden,
    )


def _in_order(names: list[Name], rows: NDArray[np.int32], ids: NDArray[np.int64]) -> TopicNames:
    order = sorted(
        range(len(names)), key=lambda n: (-names[n].weight, -names[n].mention_count, names[n].name)
    )
    taken: set[int] = set()
    ordered = []
    for name in map(names.__getitem__, order):
        key = name.reference or next(iter(name.spellings))
        name_id = fingerprint(f"{name.kind} {key}") & _ID_BITS
        while name_id in taken:
            name_id += 1
        taken.add(name_id)
        ordered.append(replace(name, id=name_id))
    places = np.argsort(np.array(order, np.int64))
    mentions = np.column_stack((ids[rows[:, 0]], rows[:, 1:3], places[rows[:, 3]])).astype(np.int64)
    return TopicNames(ordered, mentions[np.lexsort((mentions[:, 1], mentions[:, 0]))])
