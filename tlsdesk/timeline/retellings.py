"""Later sentences that tell of an event again, without naming its day."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.timeline.candidates import DAYS_AFTER
from tlsdesk.timeline.events import Events
from tlsdesk.timeline.sources import UNDATED
from tlsdesk.timeline.witnesses import Rows, Witnesses, pooled, summed
from tlsdesk.timeline.write.pool import Matrix

_MOST_SENTENCES, _MOST_ARTICLES, _DEEPEST = 9000, 900, 30
_LEAST_WEIGHT = 0.1
# The cosines from which a sentence has some of a vote, and all of one. A month leaves few events
# to choose from, so less will do.
_UNDATED, _IN_A_PERIOD = (0.3, 0.55), (0.18, 0.45)
_WEEK = 7


class Retellings(NamedTuple):
    """For each event."""

    sources: Matrix
    weeks: Matrix
    """In how many it was retold."""
    recalled: Matrix
    """The sources that give its month or its year."""
    gist: Vectors
    """The sum of the sentences' vectors, each as much as its vote."""


def find_retellings(events: Events) -> Retellings:
    """Each sentence of a sample votes for the nearest of the events before it."""
    sources, corpus = events.sources, events.candidates.corpus
    since = events.ordinals.min() + DAYS_AFTER
    held = sources.articles
    is_later = (held.published > since) & (held.published != UNDATED)
    later = held.ids[is_later & (held.weights >= _LEAST_WEIGHT)]
    articles = sources.facts(later[:: len(later) // _MOST_ARTICLES + 1].tolist())
    ids = list(articles)
    periods = {(r.article_id, r.position): r.period for r in reversed(corpus.periods(ids))}
    depth = min(_DEEPEST, _MOST_SENTENCES // max(1, len(ids)))
    wanted = {i: set(range(depth)) for i in ids}
    for i, position in periods:
        wanted[i].add(position)
    for i in ids:
        wanted[i] -= {reference.position for reference in sources.references_of(i)}
    passages = corpus.passages({i: positions for i, positions in wanted.items() if positions})
    if not passages:
        none = np.zeros(events.count)
        return Retellings(none, none, none, np.zeros_like(events.centres))

    tellers = [sources.row_of[passage.article_id] for passage in passages]
    told_on = held.published[tellers].astype(np.intp)
    named = [periods.get(passage[:2], "") for passage in passages]
    bounds = {period: _bounds(period) for period in set(named)}
    first, last = np.array([bounds[period] for period in named]).T
    last = np.minimum(last, told_on - DAYS_AFTER - 1)

    def is_in_time(rows: slice, rivals: Rows) -> NDArray[np.bool_]:
        days = events.ordinals[rivals]
        return np.asarray((first[rows, None] <= days) & (days <= last[rows, None]))

    placed = sources.space.place(builtin_encoder().encode([p.text for p in passages], ""))
    told, cosines = events.nearest(placed, is_in_time)
    is_month = np.array(["-" in period for period in named])
    votes = np.where(
        is_month, *(np.interp(cosines, ends, (0, 1)) for ends in (_IN_A_PERIOD, _UNDATED))
    )
    votes *= held.weights[tellers]
    witnesses = Witnesses([articles[passage.article_id] for passage in passages])
    weekly, _, in_week = pooled(told, told_on // _WEEK, votes, np.maximum)
    return Retellings(
        witnesses.tally(told, votes, events.count),
        np.bincount(weekly, in_week, events.count).astype(float),
        witnesses.tally(told, votes * (first > 0), events.count),
        summed(told, votes, placed, events.count),
    )


def _bounds(period: str) -> tuple[int, int]:
    """The ordinals of its first and last day. No period is all time."""
    if not period:
        return 0, np.iinfo(np.int32).max
    start, origin = np.datetime64(period), np.datetime64("0000-12-31")
    return int((start - origin).astype(int)), int((start + 1 - origin).astype(int)) - 1
