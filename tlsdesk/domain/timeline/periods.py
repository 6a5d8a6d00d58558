"""The days that a timeline stands for."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from tlsdesk.domain.timeline.timelines import Timeline

# What Unix, spreadsheets and databases write where they have no date.
_PLACEHOLDERS = {
    *(date(1970, 1, 1), date(1969, 12, 31), date(1900, 1, 1), date(1899, 12, 30), date.min)
}


def possible_publication_days(days: Iterable[date]) -> set[date]:
    tomorrow = date.today() + timedelta(days=1)
    return {day for day in days if day <= tomorrow} - _PLACEHOLDERS


def bounds_of(timeline: Timeline) -> tuple[date | None, date | None]:
    """A draft's are the analyst's, and open where none was given. Any other has its entries'."""
    if timeline.settings:
        return timeline.settings.start, timeline.settings.end
    days = _entry_days(timeline)
    return min(days, default=None), max(days, default=None)


def charted_days(timeline: Timeline, coverage: Mapping[str, Iterable[date]]) -> list[date]:
    """Its entries' days, and each day of publication within its bounds."""
    start, end = bounds_of(timeline)
    published = possible_publication_days(set().union(*coverage.values()))
    within = (day for day in published if (start or day) <= day <= (end or day))
    return [*_entry_days(timeline), *within]


def _entry_days(timeline: Timeline) -> list[date]:
    return [day for entry in timeline.entries for day in (entry.day, entry.when.last_day)]
