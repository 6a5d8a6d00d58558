"""What is known of each day, in terms that hold for any topic and language."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from tlsdesk.domain.corpus.articles import MentionKind
from tlsdesk.domain.corpus.evidence import DayReference
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.timeline.candidates import Candidates, Day
from tlsdesk.timeline.learning.event_features import (
    DAY_EVENT_FEATURES,
    DescribedEvents,
    by_day,
    describe_events,
)
from tlsdesk.timeline.scope import Sources
from tlsdesk.timeline.write.pool import Matrix

_ARTICLES_A_REPORT = 5000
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
    mentions = _mention_features(candidates.sources, target, days, length, progress)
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


def _mention_features(
    sources: Sources, target: str, days: Sequence[date], length: int, progress: Progress
) -> Matrix:
    rows = {day: row for row, day in enumerate(days)}
    votes, own = np.zeros((2, len(days) + 1, len(_VOTES)))  # The last row stands for no day.
    languages: dict[int, set[str]] = defaultdict(set)
    edges: dict[tuple[date, date], float] = defaultdict(float)
    cast: list[tuple[int, int, float, bool]] = []
    for done, article in enumerate(sources.articles.values()):
        if done % _ARTICLES_A_REPORT == 0:
            progress("Ranking dates", done, len(sources.articles))
        kinds: dict[date, set[str]] = defaultdict(set)
        for reference in sources.references[article.id]:
            kinds[reference.day].update(_kinds(reference, article.published))
        # A chronology names a hundred days, and should not outvote a hundred reports.
        whole = sources.weights[article.id]
        weight = whole / max(1, len(kinds) / 6) ** 0.25
        for day in kinds:
            edges[article.published or day, day] += weight
        if article.published:
            kinds[article.published].add("published")
        for day in filter(rows.__contains__, kinds):
            cast += (
                (
                    rows[day],
                    _COLUMN[kind],
                    whole if kind == "heading" else weight,
                    article.lang == target,
                )
                for kind in sorted(kinds[day])
            )
            if weight > 0.2:
                languages[rows[day]].add(article.lang)
    if cast:
        row, column, weight_of, is_own = map(np.array, zip(*cast, strict=True))
        np.add.at(votes, (row, column), weight_of)
        np.add.at(own, (row, column), weight_of * is_own)

    ordinals = np.array([day.toordinal() for day in days])
    by_ordinal = dict(zip(ordinals.tolist(), range(len(days)), strict=True))
    after, before = ([by_ordinal.get(n + step, -1) for n in by_ordinal] for step in (1, -1))
    published, named = (votes[:, _COLUMN[name]] for name in ("published", "named"))
    ranks, naming_days = _graph_measures(edges, days)
    counts = np.column_stack(
        [
            *(votes[:-1], own[:-1, [_COLUMN[name] for name in _OWN_LANGUAGE]]),
            *(published[after], published[before], named[after], named[before]),
            *([len(languages[row]) for row in range(len(days))], naming_days, ranks),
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


def _kinds(reference: DayReference, published: date | None) -> list[str]:
    age = (published - reference.day).days if published else math.inf
    is_item = reference.offset < 0 or (reference.offset <= 4 and age > 0)
    if reference.kind == MentionKind.EXPLICIT and is_item and not 0 <= age <= 7:
        return ["named", "heading", "explicit_old"]  # Also in a chronology kept up afterwards.
    if age < 0:
        return ["forecast"]
    if reference.kind != MentionKind.EXPLICIT and reference.position >= _BODY_SENTENCES:
        return ["far_down"]  # The "yesterday" of a reader's comment or a teaser is another day.
    kinds = ["named", "in_lead"] if reference.position < _LEAD_SENTENCES else ["named"]
    if reference.kind != MentionKind.EXPLICIT:
        return [*kinds, reference.kind]
    # A day that the press still cites by its date a week on has proved to matter.
    kinds.append("explicit_recent" if age <= 7 else "explicit_old")
    kinds += ["explicit_very_old"] * (age > 90)
    return kinds


def _graph_measures(
    edges: dict[tuple[date, date], float], days: Sequence[date]
) -> tuple[list[float], list[int]]:
    """PageRank and in-degree on the reference graph, from publication to the days named."""
    graph: nx.DiGraph[date] = nx.DiGraph()
    graph.add_nodes_from(days)
    graph.add_weighted_edges_from((*edge, w) for edge, w in edges.items() if edge[0] != edge[1])
    # References run back in time, so a long walk would pile all the rank on the first days.
    ranks = nx.pagerank(graph, 0.5, tol=1e-9)
    return [ranks[day] * len(graph) for day in days], [graph.in_degree(day) for day in days]


def _mean_around(values: Matrix, ordinals: NDArray[np.int64], reach: int) -> Matrix:
    sums = np.concatenate([[0], values.cumsum()])
    first, last = np.searchsorted(ordinals, [ordinals - reach, ordinals + reach + 1])
    return np.asarray((sums[last] - sums[first]) / (2 * reach + 1))
