"""What is known of each event, in terms that hold for any topic and language."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders.protocol import Vectors
from tlsdesk.timeline.candidates import DAYS_AFTER, Candidates, Day
from tlsdesk.timeline.events import Events
from tlsdesk.timeline.retellings import find_retellings
from tlsdesk.timeline.write.pool import Matrix

_STRENGTHS = (
    *("sources", "story_sources", "story_named", "story_recalled_by_day", "leads", "story_leads"),
    *("event_languages", "retold", "retold_weeks", "recalled"),
)
_TRAITS = ("on_story", "has_keyword", "better_dated")
EVENT_FEATURES = (*_STRENGTHS, *_TRAITS)
DAY_EVENT_FEATURES = (
    *EVENT_FEATURES,
    "all_story_named",
    "all_story_leads",
    "all_retold",
    "all_recalled",
    "off_story",
)
_COLUMN = {name: number for number, name in enumerate(EVENT_FEATURES)}
_PROOFS = [_COLUMN[name] for name in ("story_sources", "story_named", "story_leads", "recalled")]


class DescribedEvents(NamedTuple):
    events: Events
    features: Matrix
    """Counts as they are; a row an event."""
    remembered: Vectors
    """What later sentences say of each."""
    strength: Matrix
    """It says which of a day's events is the main one."""

    def column(self, name: str) -> Matrix:
        return self.features[:, _COLUMN[name]]


def describe_events(
    candidates: Candidates, days: Sequence[Day], progress: Progress
) -> DescribedEvents:
    events = Events(candidates, days, progress)
    on_story = (events.on_story + np.maximum(events.on_story, events.has_keyword)) / 2
    leads = events.positions <= 0
    languages = np.array([report.article.lang for report in events.reports])
    *retellings, gist = find_retellings(events)
    columns = [
        events.witnesses,
        events.tally(on_story),
        events.tally(on_story * events.names_day),
        events.tally(on_story * (events.ages > DAYS_AFTER)),
        events.tally(leads),
        events.tally(on_story * leads),
        sum(events.tally(languages == lang).clip(max=1) for lang in np.unique(languages)),
        *retellings,
        events.mean(events.on_story),
        events.mean(events.has_keyword),
        events.twins[1],
    ]
    features = np.column_stack(columns)
    strength = features[:, _PROOFS].sum(axis=1) + np.sqrt(features[:, _COLUMN["retold"]])
    return DescribedEvents(events, features, gist, strength)


def by_day(described: DescribedEvents | None, days: Sequence[date]) -> Matrix:
    """The most that any of a day's events has of each strength, and its main event's traits."""
    found = np.zeros((len(days), len(DAY_EVENT_FEATURES)))
    if described is None:
        return found
    events, features, column = described.events, described.features, described.column
    rows = np.searchsorted([day.toordinal() for day in days], events.ordinals)
    counts, traits = slice(len(_STRENGTHS)), slice(len(_STRENGTHS), len(EVENT_FEATURES))
    np.maximum.at(found[:, counts], rows, features[:, counts])
    order = np.argsort(described.strength, kind="stable")
    found[rows[order], traits] = features[order, traits]
    off_story = events.tally(events.names_day) - column("story_named")
    sums = np.column_stack(
        [*map(column, ("story_named", "story_leads", "retold", "recalled")), off_story.clip(min=0)]
    )
    np.add.at(found[:, traits.stop :], rows, sums)
    found = np.log1p(2 * found)
    return np.asarray(found - found.mean(axis=0))
