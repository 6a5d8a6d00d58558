"""What one task in the queue comes to."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.collections import Outcome, Task, TaskKind
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.wording import counted, one_line


class Result(NamedTuple):
    task: Task
    """With its outcome; or still waiting, with the address that its link stood for."""
    listed: Sequence[Task] = ()
    article: tuple[Document, Analysis] | None = None


def ended(task: Task, outcome: Outcome, detail: str, *, may_retry: bool = False) -> Result:
    return Result(replace(task, outcome=outcome, detail=detail, may_retry=may_retry))


def hit(search: Task, url: str, day: date | None, title: str, outlet: str, server: str) -> Task:
    """One of a search's results, which waits for its share of the budget."""
    found = Task(TaskKind.PAGE, url, search.lang, day, day, one_line(title), one_line(outlet))
    return replace(found, named_by=server, outcome=Outcome.SPARE)


def found_by(search: Task, hits: Sequence[Task], service: str, *, is_full: bool) -> Result:
    first, last = search.first or date.min, search.last or date.max
    hits = list({each.url: each for each in hits}.values())
    kept = [each for each in hits if first <= (each.first or first) <= last]
    detail = counted(len(kept), "result")
    if len(kept) < len(hits):
        detail += f", and {len(hits) - len(kept)} of other days"
    if is_full:
        outcome = Outcome.CAPPED if kept else Outcome.FAILED
        detail += f"; {service} gives no more for one query"
    else:
        outcome = Outcome.LISTED if kept else Outcome.NO_NEWS
    return Result(replace(search, outcome=outcome, detail=detail), kept)
