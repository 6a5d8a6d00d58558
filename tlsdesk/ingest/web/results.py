"""What one task in the queue comes to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.collections import Outcome, Task
from tlsdesk.domain.corpus.documents import Document


class Result(NamedTuple):
    task: Task
    """With its outcome; or still waiting, with the address that its link stood for."""
    listed: Sequence[Task] = ()
    article: tuple[Document, Analysis] | None = None


def ended(task: Task, outcome: Outcome, detail: str, *, may_retry: bool = False) -> Result:
    return Result(replace(task, outcome=outcome, detail=detail, may_retry=may_retry))
