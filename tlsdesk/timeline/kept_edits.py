"""Carry the analyst's verdicts and edits into a new draft, and mark what is new in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.timeline.timelines import Entry, Novelty, RunSettings, Status


def _said(entry: Entry) -> tuple[date, str]:
    day, quote = entry.proposal
    return day, " ".join(quote.split())


def to_keep(revised: Sequence[Entry], settings: RunSettings) -> list[Entry]:
    """`revised` is every version of every entry that the analyst touched, the latest first."""
    seen: set[object] = set()
    kept = []
    for entry in revised:
        is_latest = seen.isdisjoint((entry.origin, _said(entry)))
        seen |= {entry.origin, _said(entry)}
        in_period = (settings.start or date.min) <= entry.day <= (settings.end or date.max)
        if is_latest and in_period and entry.is_touched:
            kept.append(entry)
    return kept


def carried(
    fresh: Sequence[Entry], kept: Sequence[Entry], previous: Sequence[Entry]
) -> list[Entry]:
    """A kept entry takes the place of the machine's line for its day, unless it stood beside it."""
    by_day: dict[tuple[date, Precision], list[Entry]] = defaultdict(list)
    for entry in fresh:
        by_day[entry.when[:2]].append(entry)
    importance = {entry.day: entry.importance for entry in fresh}
    repeated = {_said(entry) for entry in fresh}
    kept_lines = {_said(entry) for entry in kept}
    for lines in by_day.values():
        lines[:] = [line for line in lines if _said(line) not in kept_lines]
    said_before, days_before = set(map(_said, previous)), {entry.day for entry in previous}
    beside = Counter(entry.when[:2] for entry in previous if not entry.is_touched)
    for entry in kept:
        lines, stands = by_day[entry.when[:2]], entry.status != Status.REJECTED
        if stands and _said(entry) not in repeated and len(lines) > beside[entry.when[:2]]:
            lines.remove(min(reversed(lines), key=lambda line: _said(line) in said_before))

    def novelty(entry: Entry) -> Novelty:
        if not previous or _said(entry) in said_before:
            return Novelty.NONE
        return Novelty.CHANGED if entry.day in days_before else Novelty.NEW

    own = (
        replace(e, novelty=Novelty.NONE, importance=importance.get(e.day, e.importance))
        for e in kept
    )
    proposed = (replace(e, novelty=novelty(e)) for lines in by_day.values() for e in lines)
    return sorted([*own, *proposed], key=lambda entry: entry.day)
