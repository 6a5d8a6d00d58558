"""Line a draft's days up with a ground truth's."""

from collections.abc import Sequence

from tlsdesk.domain.timeline.comparisons import AlignedDay, Outcome
from tlsdesk.domain.timeline.timelines import Entry, lines_by_day

NEAR_DAYS = 2


def side_by_side(entries: Sequence[Entry], reference: Sequence[Entry]) -> list[AlignedDay]:
    """Equal days are hits. Of the rest, the closest are paired as near, each day at most once."""
    draft, truth = lines_by_day(entries), lines_by_day(reference)
    pairs = {day: day for day in draft if day in truth}
    unpaired = {day.toordinal(): day for day in draft if day not in truth}
    for gap in range(1, NEAR_DAYS + 1):
        for day in sorted(truth.keys() - pairs.keys()):
            for ordinal in (day.toordinal() + gap, day.toordinal() - gap):
                if ordinal in unpaired and day not in pairs:
                    pairs[day] = unpaired.pop(ordinal)
    rows = [AlignedDay(Outcome.EXTRA, None, (), day, draft[day]) for day in unpaired.values()]
    for day, lines in truth.items():
        found = pairs.get(day)
        outcome = Outcome.MISSED if not found else Outcome.HIT if found == day else Outcome.NEAR
        rows.append(AlignedDay(outcome, day, lines, found, draft[found] if found else ()))
    return sorted(rows, key=lambda row: row.day)
