"""Rank a period's days by the method's date ranker."""

from collections.abc import Sequence
from datetime import date

import numpy as np
from scipy.special import expit

from tlsdesk.domain.methods import Method
from tlsdesk.timeline.date_rankers import counts, graph
from tlsdesk.timeline.learning.day_features import DAY_FEATURES, day_features
from tlsdesk.timeline.learning.weights import Scorer
from tlsdesk.timeline.sources import Sources

_ON_THE_GRAPH = {"pagerank": graph.pagerank, "hits": graph.hits, "degree": graph.degree}
_BY_COUNTING = {"mentions": counts.mentions, "publications": counts.publications}
_CROWDING_COST = 0.35


def rank_days(
    sources: Sources, days: Sequence[date], length: int, target: str, method: Method, scorer: Scorer
) -> dict[date, float]:
    """Each day's importance, from 0 up."""
    if method.date_ranker == "learned":
        scores = scorer.score(day_features(sources, target, days, length), DAY_FEATURES)
        return dict(zip(days, expit(scores - 1).tolist(), strict=True))
    if method.date_ranker in _BY_COUNTING:
        ranks = _BY_COUNTING[method.date_ranker](sources)
    else:
        ranks = _ON_THE_GRAPH[method.date_ranker](
            graph.date_graph(sources, method.edge_weight, method.threshold)
        )
    return {day: max(0.0, round(ranks[day], 10)) for day in days}


def spread_out(importance: dict[date, float], length: int) -> dict[date, float]:
    """Cover the whole story: each day taken makes those near it count for less."""
    days = sorted(importance)
    ordinals = np.array([day.toordinal() for day in days])
    reach = max(1.0, (ordinals[-1] - ordinals[0]) / length)
    worth, crowding = np.array([importance[day] for day in days]), np.ones(len(days))
    spread = dict.fromkeys(days, 0.0)
    for _ in range(min(len(days), 2 * length + 5)):
        best = int((worth / crowding).argmax())
        spread[days[best]] = max(0.0, float(worth[best] / crowding[best]))
        worth[best] = -1
        crowding += _CROWDING_COST * np.exp(-np.abs(ordinals - ordinals[best]) / reach)
    return spread
