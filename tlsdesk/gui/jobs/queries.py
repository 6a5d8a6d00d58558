"""A question that is put again and again in the background. Only the last answer matters."""

from collections.abc import Callable
from typing import TypeVar

from tlsdesk.domain.errors import InputError
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.workspace import Progress, Workspace

Result = TypeVar("Result")


class Query:
    """Several can share a lane, which `Jobs.forget` would empty for all of them."""

    def __init__(
        self, desk: Desk, title: str, lane: Lane, on_refusal: Callable[[str], object]
    ) -> None:
        self._desk, self._title, self._lane, self._on_refusal = desk, title, lane, on_refusal
        self._asked = 0

    def forget(self) -> None:
        self._asked += 1

    def ask(self, work: Callable[[Workspace], Result], on_answer: Callable[[Result], None]) -> None:
        self.forget()
        turn = self._asked

        def answer(workspace: Workspace, _: Progress) -> Result | None:
            return work(workspace) if turn == self._asked else None

        def answered(result: Result | None) -> None:
            if turn == self._asked and result is not None:
                on_answer(result)

        def failed(error: BaseException) -> None:
            if not isinstance(error, InputError):
                self._desk.report_failure(error)
            elif turn == self._asked:
                self._on_refusal(str(error))

        self._desk.start(self._title, answer, answered, self._lane, on_failure=failed)
