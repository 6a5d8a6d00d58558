"""Parts of a story that each deserve a line, however thinly they were covered."""

from collections.abc import Sequence

import numpy as np

from tlsdesk.timeline.candidates import DAYS_AFTER
from tlsdesk.timeline.period import story_days
from tlsdesk.timeline.stages import Story

_FORTNIGHT, _SHORTEST_STRETCH_DAYS, _SEASON = 14, 30, 90
_DATES_A_STRETCH = 9


def stretches_of(story: Story) -> list[list[int]]:
    """The days' rows: the story's ends, and equal stretches between them."""
    sources, days, length = story.candidates.sources, story.days, story.length
    ordinals = np.array([day.toordinal() for day in days])
    told = [
        day for day in np.unique(story_days(sources)).tolist() if ordinals[0] <= day <= ordinals[-1]
    ]
    if not told:
        return []
    first, last = min(told), max(told)
    between = [day for day in told if first + _FORTNIGHT < day < last - _FORTNIGHT]
    width = _SHORTEST_STRETCH_DAYS
    while len(starts := _starts(between, width)) > max(1, length // _DATES_A_STRETCH):
        width += width // 4
    spans = [(last - _FORTNIGHT, last), (last - _SEASON, last), (first, first + _FORTNIGHT)]
    spans += ((start, min(start + width, last - _FORTNIGHT - 1)) for start in starts)
    # An article may tell of the days just before it.
    return [list(range(*np.searchsorted(ordinals, [a - DAYS_AFTER, b + 1]))) for a, b in spans]


def _starts(days: Sequence[int], width: int) -> list[int]:
    starts = list(days[:1])
    for day in days:
        if day - starts[-1] > width:
            starts.append(day)
    return starts
