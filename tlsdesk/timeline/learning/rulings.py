"""What an analyst's timelines say for certain about days and sentences."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.timelines import Entry, Status, Timeline, lines_by_day


@dataclass
class Rulings:
    days: dict[date, bool] = field(default_factory=dict)
    """Whether each belongs in a timeline."""
    quotes: dict[tuple[date, str], bool] = field(default_factory=dict)
    """Whether each source sentence may stand for the day."""
    lines: dict[date, list[str]] = field(default_factory=dict)
    """What a ground truth says of each day."""


def names_one_day(entry: Entry) -> bool:
    return entry.when == EntryDate(entry.day, Precision.DAY)


def truth_rulings(truth: Timeline, days: Iterable[date]) -> Rulings:
    """It rules on each of the days in its period, unless a vague or unreviewed entry covers it."""
    lines = lines_by_day(e for e in truth.entries if names_one_day(e) and not e.unreviewed)
    if not lines:
        return Rulings()
    covered = {(e.day, e.when.last_day) for e in truth.entries if e.status != Status.REJECTED}
    in_doubt = [span for span in covered if span[0] != span[1] or span[0] not in lines]
    first, last = min(lines), max(lines)
    ruled = {
        day: day in lines
        for day in days
        if day in lines or (first < day < last and not any(a <= day <= b for a, b in in_doubt))
    }
    return Rulings(days=ruled, lines=lines)


def draft_rulings(drafts: Iterable[Timeline]) -> Rulings:
    """Verdicts are carried from draft to draft, so each counts once. The latest draft is first."""
    latest: dict[tuple[date, str], Entry] = {}
    for entry in (entry for draft in drafts for entry in draft.entries):
        if entry.status != Status.PROPOSED and not entry.unreviewed:
            latest.setdefault(entry.proposal, entry)
    rulings = Rulings()
    for (drafted_day, quote), entry in latest.items():
        if entry.status == Status.DISPUTED:
            continue
        is_accepted = entry.status == Status.ACCEPTED
        if names_one_day(entry):
            rulings.days[entry.day] = is_accepted or rulings.days.get(entry.day, False)
        if drafted_day != entry.day:
            rulings.quotes[drafted_day, quote] = False
        elif names_one_day(entry) and not entry.edited:  # Or the verdict is on other words.
            rulings.quotes[drafted_day, quote] = is_accepted
    return rulings
