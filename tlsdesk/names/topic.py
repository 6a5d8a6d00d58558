"""From the finds in a topic's articles to its names and their mentions."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tlsdesk.domain.corpus.names import Name, NameKind, NameRule
from tlsdesk.names.additions import Bearers, join_listed
from tlsdesk.names.cues import Find
from tlsdesk.names.grouping import group_terms
from tlsdesk.names.language import language
from tlsdesk.names.regions import Region
from tlsdesk.names.repeats import Repeats
from tlsdesk.names.rules import apply_rules
from tlsdesk.names.spellings import display_name, press_spellings
from tlsdesk.names.tally import Finds, Mentions, Tally, sort_and_mark_repeats
from tlsdesk.names.terms import Group
from tlsdesk.system.processes import without_collecting
from tlsdesk.text.folding import fingerprint

VERSION = 6
"""Raise it when a change to the grouping or to the gazetteer changes a topic's names."""
_TERMS_TO_FIND_AGAIN = 3000
_ID_BITS = 2**52 - 1  # So that JavaScript reads an id exactly.


class ArticleFinds(NamedTuple):
    id: int
    lang: str
    copy_group: int | None
    """None if a copy of it has been counted already."""
    finds: Finds

    @classmethod
    def of(cls, article_id: int, lang: str, copy_group: int, columns: list[Any]) -> "ArticleFinds":
        return cls(article_id, lang, copy_group, Finds(*columns))


class TopicNames(NamedTuple):
    names: list[Name]
    """The weightiest first."""
    mentions: NDArray[np.int32]
    """A row each: the article's id, start, end, and the name's place in `names`."""


class Listed(NamedTuple):
    """The list of a topic's earlier articles."""

    bearers: Bearers
    by_id: Callable[[int], Name | None]


ReadArticle = Callable[[int], tuple[str, Sequence[tuple[int, int]]]]
"""Gives an article's text and the spans of its prose."""


@without_collecting()
def topic_names(
    topic_id: int,
    articles: Iterable[ArticleFinds],
    read: ReadArticle,
    rules: Sequence[NameRule] = (),
    pause: Callable[[], None] = lambda: None,
    listed: Listed | None = None,
) -> TopicNames:
    """`pause` is called often, and may raise to cancel. A listed name comes back grown."""
    tally, ids, copy_groups = _tally(articles, read, pause)
    mentions, forms, terms = tally.mentions, tally.forms, tally.terms()
    del tally  # Here and below: in a large topic, each of these takes a hundred megabytes.
    groups = group_terms(terms, pause)
    apply_rules(groups, rules, Region(terms.values()))
    if listed:
        for group in groups:
            if group.kind and group.reference:
                group.listed = listed.by_id(_id(group.kind, group.reference))
        groups = join_listed(groups, listed.bearers)
    groups = [group for group in groups if group.kind and group.forms]
    del terms
    for group in groups:
        group.terms = []
    places = {form: number for number, group in enumerate(groups) for form in group.forms}
    named = mentions.by_form(np.fromiter(map(places.get, forms, repeat(-1)), np.int32))
    del places, forms, mentions.wordings
    names, ranks = _names(topic_id, groups, _weights(mentions, named, copy_groups), listed, pause)
    del groups
    is_name = named >= 0
    found = np.empty((np.count_nonzero(is_name), 4), np.int32, order="F")
    found[:, 3] = ranks[named[is_name]]
    found[:, 1] = np.asarray(mentions.starts)[is_name]
    del named, mentions.starts
    found[:, 2] = np.asarray(mentions.ends)[is_name]
    del mentions.ends
    found[:, 0] = mentions.by_article(np.array(ids, np.int32))[is_name]
    return TopicNames(names, found)


def _tally(
    articles: Iterable[ArticleFinds], read: ReadArticle, pause: Callable[[], None]
) -> tuple[Tally, list[int], list[int | None]]:
    """With the articles' ids and their groups of copies."""
    tally, ids, copy_groups, uncased = Tally(), [], [], []
    for number, (article_id, lang, copy_group, finds) in enumerate(articles):
        ids.append(article_id)
        copy_groups.append(copy_group)
        tally.add(number, lang, finds)
        if not language(lang).is_cased:
            uncased.append((number, lang, array("i", finds.starts), array("i", finds.ends)))
    tally.drop_opening_words()
    tally.part_bodies()
    if uncased:
        repeats = Repeats(group_terms(tally.terms(_TERMS_TO_FIND_AGAIN), pause))
        for number, lang, starts, ends in uncased:
            pause()
            text, prose = read(ids[number])
            found = repeats.find(text, lang, zip(starts, ends, strict=True))
            tally.add(number, lang, Finds.of(found, (_is_in(prose, find) for find in found)))
    return tally, ids, copy_groups


def _is_in(spans: Sequence[tuple[int, int]], find: Find) -> bool:
    position = bisect_right(spans, find.start, key=lambda span: span[0])
    return position > 0 and find.start < spans[position - 1][1]


def _weights(
    mentions: Mentions, named: NDArray[np.int32], copy_groups: list[int | None]
) -> list[int]:
    """`named` has each mention's group, or -1."""
    firsts: dict[int | None, int] = {None: -1}
    stories = np.array([firsts.setdefault(each, n) for n, each in enumerate(copy_groups)], np.int32)
    width = max(1, len(stories))
    pairs = named.astype(np.int64)
    pairs *= width
    pairs += (stories := mentions.by_article(stories))
    pairs[~np.frombuffer(mentions.in_prose, np.bool_) | (stories < 0)] = -1
    del stories
    pairs[sort_and_mark_repeats(pairs)] = -1
    pairs //= width
    pairs += 1
    return list(np.bincount(pairs, minlength=named.max(initial=-1) + 2)[1:].tolist())


def _id(kind: str, key: str) -> int:
    return fingerprint(f"{kind} {key}") & _ID_BITS


def _commonest_first(group: Group) -> dict[str, int]:
    counts = dict(group.listed.spellings) if group.listed else {}
    for form, count in group.forms.items():
        counts[form.spelling] = counts.get(form.spelling, 0) + count
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _name(topic_id: int, group: Group, weight: int) -> Name:
    spellings, press, place = _commonest_first(group), press_spellings(group), group.place
    count = sum(spellings.values())
    if old := group.listed:
        own = old.by_language
        own = own if "" in own else own | {k: v for k, v in press.items() if k not in own}
        weight += old.weight
        return replace(
            old, weight=weight, mention_count=count, spellings=spellings, by_language=own
        )
    own = group.renamed if "" in group.renamed else press | group.renamed
    kind, shown = NameKind(group.kind or ""), display_name(group, press, spellings)
    name_id = _id(kind, group.reference or next(iter(spellings)))
    return Name(
        *(name_id, topic_id, shown, kind, weight, count, spellings, own),
        reference=group.reference,
        lat=place.lat if place else None,
        lon=place.lon if place else None,
        country=place.country if place else "",
        hidden=group.hidden,
    )


def _names(
    topic_id: int,
    groups: list[Group],
    weights: list[int],
    listed: Listed | None,
    pause: Callable[[], None],
) -> tuple[list[Name], NDArray[np.int32]]:
    """The weightiest first, and each group's place among them."""
    names = []
    for group, weight in zip(groups, weights, strict=True):
        pause()
        names.append(_name(topic_id, group, weight))
    order = sorted(
        range(len(names)), key=lambda n: (-names[n].weight, -names[n].mention_count, names[n].name)
    )
    taken: set[int] = set()
    for n in order:
        while not groups[n].listed and (
            names[n].id in taken or (listed and listed.by_id(names[n].id))
        ):
            names[n] = replace(names[n], id=names[n].id + 1)
        taken.add(names[n].id)
    return [names[n] for n in order], np.argsort(np.array(order, np.int64)).astype(np.int32)
