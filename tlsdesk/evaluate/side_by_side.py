"""Line a draft's days up with a ground truth's."""

from tlsdesk.domain.timeline.comparisons import AlignedDay, Outcome
from tlsdesk.evaluate.rouge import Lines

NEAR_DAYS = 2


def align_days(draft: Lines, truth: Lines) -> list[AlignedDay]:
    """Equal days are hits. Of the rest, the closest are paired as near, each day at most once."""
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
