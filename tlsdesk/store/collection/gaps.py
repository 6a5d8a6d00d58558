"""Where collection left a topic's coverage thin, and why."""

import json
from datetime import date
from itertools import groupby

from tlsdesk.domain.corpus.collections import SHORTFALLS, Gap, Outcome
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE
from tlsdesk.store.file.project import Project

_OF_TOPIC = "collection_id IN (SELECT id FROM collections WHERE topic_id = :topic)"


def gaps(project: Project, topic_id: int) -> list[Gap]:
    return sorted([*_of_searches(project, topic_id), *_of_pages(project, topic_id)])


def _of_searches(project: Project, topic_id: int) -> list[Gap]:
    """Of the searches that covered a day, the latest of those that learnt most speaks for it."""
    searches = project.rows(
        f"""SELECT lang, first_day, last_day, outcome,
                   (SELECT count(*) FROM collection_tasks
                    WHERE listed_by = search.id AND outcome = 'spare')
            FROM collection_tasks AS search
            WHERE {_OF_TOPIC} AND kind = 'search' AND outcome NOT IN ('waiting', 'split')
            ORDER BY outcome IN ('listed', 'capped'), outcome = 'no news', id""",
        {"topic": topic_id},
    )
    speaker: dict[tuple[str, int], int] = {}
    for number, (lang, first, last, *_) in enumerate(searches):
        first, last = (date.fromisoformat(day).toordinal() for day in (first, last))
        speaker.update({(lang, day): number for day in range(first, last + 1)})
    found = []
    for number, run in groupby(sorted(speaker), speaker.__getitem__):
        lang, _, _, outcome, spare = searches[number]
        days = [date.fromordinal(day) for _, day in run]
        outcome = Outcome.CAPPED if spare else outcome
        if outcome != Outcome.LISTED:
            found.append(Gap(lang, days[0], days[-1], Outcome(outcome), spare))
    return found


def _of_pages(project: Project, topic_id: int) -> list[Gap]:
    rows = project.rows(
        f"""SELECT lang, first_day, outcome, count(*) FROM collection_tasks
            WHERE id IN (SELECT max(id) FROM collection_tasks WHERE {_OF_TOPIC} AND kind = 'page'
                         AND outcome NOT IN ('waiting', 'spare') GROUP BY link)
              AND first_day IS NOT NULL AND outcome IN (SELECT value FROM json_each(:outcomes))
            GROUP BY lang, first_day, outcome""",
        {"topic": topic_id, "outcomes": json.dumps(SHORTFALLS)},
    )
    return [
        Gap(lang or UNKNOWN_LANGUAGE, day := date.fromisoformat(first), day, Outcome(outcome), n)
        for lang, first, outcome, n in rows
    ]
