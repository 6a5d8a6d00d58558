"""What is known of each day, in terms that hold for any topic and language."""

import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tlsdesk.domain.corpus.articles import MentionKind
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.text.pagerank import pagerank
from tlsdesk.timeline.candidates import Candidates, Day
from tlsdesk.timeline.learning.event_features import (
    DAY_EVENT_FEATURES,
    DescribedEvents,
    by_day,
    describe_events,
)
from tlsdesk.timeline.sources import UNDATED, Marks, Numbers, Sources, day_pairs
from tlsdesk.timeline.write.pool import Matrix

_LEAD_SENTENCES = 3
_BODY_SENTENCES = 25
_VOTES = (
    *("published", "named", "in_lead", "weekday", "relative", "forecast"),
    *("explicit_recent", "explicit_old", "explicit_very_old", "heading", "far_down"),
)
_COLUMN = {name: number for number, name in enumerate(_VOTES)}
_OWN_LANGUAGE = ("published", "named", "explicit_old", "heading")
_MENTION_FEATURES = (
    *_VOTES,
    *(f"{name}_in_target" for name in _OWN_LANGUAGE),
    *("published_next_day", "published_day_before", "named_next_day", "named_day_before"),
    *("languages", "naming_days", "pagerank", "against_its_week", "against_its_season"),
    *("week_loudness", "month_loudness", "month_headings", "month_recalled"),
    *("loudness_rank", "time_in_story", "share_of_days_taken", "share_of_period_taken"),
)
DAY_FEATURES = (*_MENTION_FEATURES, *DAY_EVENT_FEATURES)
_WORTH_READING = [_COLUMN[name] for name in ("published", "named", "explicit_old", "heading")]
_SENTENCES_READ = 6000
_READ_IN_A_STRETCH = 8
_SPARE_DAYS = 3


def day_features(
    candidates: Candidates,
    target: str,
    days: Sequence[date],
    length: int,
    progress: Progress = silent,
    stretches: Iterable[Sequence[int]] = (),
) -> tuple[Matrix, DescribedEvents | None]:
    """A row for each of the days, from which `length` will be taken; and the events found.

    In a large corpus only the loudest days are read, and the loudest of each stretch's rows.
    """
    mentions = _mention_features(candidates.sources, target, days, length)
    quietness = -mentions[:, _WORTH_READING].sum(axis=1).round(9)

    def loudest(rows: Iterable[int]) -> Iterator[Day]:
        return candidates.on(days[row] for row in sorted(rows, key=quietness.__getitem__))

    read: dict[date, Day] = {}
    fewest, sentences = 2 * length + _SPARE_DAYS, 0
    for day in loudest(range(len(days))):
        progress("Gathering sentences", min(len(read), fewest - 1), fewest)
        read[day[0].day] = day
        sentences += len(day)
        if len(read) >= fewest and sentences >= _SENTENCES_READ:
            break
    for rows in stretches:
        read |= {day[0].day: day for day in islice(loudest(rows), _READ_IN_A_STRETCH)}
    events = describe_events(candidates, list(read.values()), progress) if read else None
    return np.column_stack([mentions, by_day(events, days)]), events


def _mention_features(sources: Sources, target: str, days: Sequence[date], length: int) -> Matrix:
    articles, references = sources.articles, sources.references
    ordinals = np.array([day.toordinal() for day in days])
    (dated,) = (articles.published != UNDATED).nonzero()
    # An article has one vote of each kind for a day, however often it names it.
    voter, day, which = day_pairs(
        np.concatenate([references.rows, dated]),
        np.concatenate([references.days, articles.published[dated]]),
    )
    of_references, of_dates = np.split(which, [len(references.rows)])
    cast = np.zeros((len(_VOTES), len(voter)), bool)
    cast[_COLUMN["published"], of_dates] = True
    for name, marks in _kinds(sources).items():
        cast[_COLUMN[name], of_references[marks]] = True
    is_named = np.bincount(of_references, minlength=len(voter)) > 0
    # A chronology names a hundred days, and should not outvote a hundred reports.
    whole = articles.weights[voter].astype(float)
    weight = whole / np.maximum(1, np.bincount(voter, is_named) / 6)[voter] ** 0.25
    place = np.searchsorted(ordinals, day)
    place[~np.isin(day, ordinals)] = len(days)  # The last row stands for no day.

    def tally(votes: Matrix, marks: Marks) -> Matrix:
        return np.append(np.bincount(place[marks], votes[marks], len(days))[: len(days)], 0.0)

    is_own = (articles.langs == target)[voter]
    worth = [whole if name == "heading" else weight for name in _VOTES]
    votes = np.column_stack(list(map(tally, worth, cast)))
    own = np.column_stack(list(map(tally, worth, cast & is_own)))
    languages = sum(
        tally(weight, (articles.langs == lang)[voter] & (weight > 0.2))[:-1] > 0
        for lang in sources.languages
    )
    told_on = articles.published[voter]
    is_edge = is_named & (told_on != UNDATED) & (told_on != day)

    by_ordinal = dict(zip(ordinals.tolist(), range(len(days)), strict=True))
    after, before = ([by_ordinal.get(n + step, -1) for n in by_ordinal] for step in (1, -1))
    published, named = (votes[:, _COLUMN[name]] for name in ("published", "named"))
    ranks, naming_days = _graph_measures(told_on[is_edge], day[is_edge], weight[is_edge], ordinals)
    counts = np.column_stack(
        [
            *(votes[:-1], own[:-1, [_COLUMN[name] for name in _OWN_LANGUAGE]]),
            *(published[after], published[before], named[after], named[before]),
            *(languages, naming_days, ranks),
        ]
    )
    loudness = np.log1p(2 * (named + published / 2))[:-1]
    contrasts = [loudness - _mean_around(loudness, ordinals, reach) for reach in (4, 45)]
    logs = np.log1p(2 * counts)
    around = [_mean_around(loudness, ordinals, reach) for reach in (3, 15)]
    around += [
        _mean_around(logs[:, _COLUMN[name]], ordinals, 15) for name in ("heading", "explicit_old")
    ]
    relative = np.column_stack([logs, *contrasts, *around])
    span = ordinals[-1] - ordinals[0] + 1
    louder = np.searchsorted(np.sort(-loudness.round(9)), -loudness.round(9))
    setting = [
        np.log((louder + 1) / length),
        # Every reference has its period's first and last day, which says nothing of other periods.
        ((ordinals - ordinals[0]) / span).clip(0.1, 0.9),
        *(np.full(len(days), math.log(length / among)) for among in (len(days), span)),
    ]
    return np.column_stack([relative - relative.mean(axis=0), *setting])


def _kinds(sources: Sources) -> dict[str, Marks]:
    """The references that cast each kind of vote."""
    named, age = sources.references, sources.ages
    is_explicit = named.are(MentionKind.EXPLICIT)
    is_item = (named.offsets < 0) | ((named.offsets <= 4) & (age > 0))
    # Also in a chronology kept up afterwards.
    is_heading = is_explicit & is_item & ((age < 0) | (age > 7))
    is_told = ~is_heading & (age >= 0)
    # The "yesterday" of a reader's comment or a teaser is another day.
    is_far_down = is_told & ~is_explicit & (named.positions >= _BODY_SENTENCES)
    is_plain = is_told & ~is_far_down
    return {
        "named": is_heading | is_plain,
        "in_lead": is_plain & (named.positions < _LEAD_SENTENCES),
        "weekday": is_plain & named.are(MentionKind.WEEKDAY),
        "relative": is_plain & named.are(MentionKind.RELATIVE),
        "forecast": ~is_heading & (age < 0),
        # A day that the press still cites by its date a week on has proved to matter.
        "explicit_recent": is_plain & is_explicit & (age <= 7),
        "explicit_old": is_heading | (is_plain & is_explicit & (age > 7)),
        "explicit_very_old": is_plain & is_explicit & (age > 90),
        "heading": is_heading,
        "far_down": is_far_down,
    }


def _graph_measures(
    published: Numbers, named: Numbers, weights: Matrix, days: NDArray[np.int64]
) -> tuple[Matrix, NDArray[np.intp]]:
    """PageRank and in-degree on the reference graph, from publication to the days named."""
    nodes = np.unique(np.concatenate([days, published, named]))
    graph = csr_array((weights, np.searchsorted(nodes, [published, named])), (len(nodes),) * 2)
    # References run back in time, so a long walk would pile all the rank on the first days.
    ranks, rows = pagerank(graph, damping=0.5), np.searchsorted(nodes, days)
    return ranks[rows] * len(nodes), np.bincount(graph.indices, minlength=len(nodes))[rows]


def _mean_around(values: Matrix, ordinals: NDArray[np.int64], reach: int) -> Matrix:
    sums = np.concatenate([[0], values.cumsum()])
    first, last = np.searchsorted(ordinals, [ordinals - reach, ordinals + reach + 1])
    return np.asarray((sums[last] - sums[first]) / (2 * reach + 1))
