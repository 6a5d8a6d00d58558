"""Spend a collection's budget on what its searches found."""

from dataclasses import replace
from datetime import date

from tlsdesk.domain.corpus.collections import Outcome, Task, new_search
from tlsdesk.ingest.web.queries import divided
from tlsdesk.store.collection import queue
from tlsdesk.store.file.project import Project


def spend_budget(project: Project, collection_id: int, lang: str) -> list[Task]:
    """Once the language's searches have ended. Gives the tasks that this adds to the queue."""
    searches = queue.searches(project, collection_id, lang)
    if any(search.outcome == Outcome.WAITING for search in searches):
        return []
    budget, ids = queue.budget(project, collection_id), [search.id for search in searches]
    windows = [search for search in searches if search.outcome != Outcome.SPLIT]
    # The share of a window that could not be searched is kept for when it can.
    searched_days = sum(_length(search) for search in windows if not search.may_retry)
    budget = -(-budget * searched_days // sum(map(_length, windows)))
    full = [s for s in windows if s.outcome == Outcome.CAPPED and _length(s) > 1]
    if full and queue.results_found(project, ids) < budget:
        return [half for search in full for half in _split(project, search)]
    return queue.take_results(project, ids, budget)


def _days(search: Task) -> tuple[date, date]:
    return search.first or date.min, search.last or date.max


def _length(search: Task) -> int:
    first, last = _days(search)
    return (last - first).days + 1


def _split(project: Project, search: Task) -> list[Task]:
    queue.update(project, replace(search, outcome=Outcome.SPLIT))
    halves = [
        new_search(search.source, search.lang, *half, search.title)
        for half in divided(*_days(search), 2)
    ]
    return queue.add(project, search.collection_id, halves)
