"""A question that is put again and again in the background. Only the last answer matters."""

from collections.abc import Callable
from typing import TypeVar

from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.edit_dialog import or_refusal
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

        def answer(workspace: Workspace, _: Progress) -> Result | TlsdeskError | None:
            return or_refusal(work)(workspace) if turn == self._asked else None

        def answered(result: Result | TlsdeskError | None) -> None:
            if turn != self._asked or result is None:
                return
            if isinstance(result, TlsdeskError):
                self._on_refusal(str(result))
            else:
                on_answer(result)

        self._desk.start(self._title, answer, answered, self._lane)
