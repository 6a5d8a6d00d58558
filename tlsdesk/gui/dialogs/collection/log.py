"""What came of each search, feed and page."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from tlsdesk.domain.corpus.collections import Outcome, Task, TaskKind
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.basics import STRETCH, Button, Dialog, column, label, row
from tlsdesk.gui.widgets.fields import captioned
from tlsdesk.gui.widgets.tables import RowsView
from tlsdesk.workspace.web import is_offline

_COLUMNS = {
    "Outcome": "Headline only",
    "Language": "Portuguese",
    "Days": "0000-00-00 to 0000-00-00",
    "What": "",
    "Detail": "",
}
_REFRESH_MS = 1000


class LogDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        topic: str,
        resume: Callable[[str], None],
        look_up: Callable[[str], None],
    ) -> None:
        super().__init__(parent, f"Collection log – {topic}")
        self._desk, self._topic = desk, topic
        self._tasks: list[Task] = []
        self._shown: list[Task] = []
        self.outcome = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.table = RowsView("Collection log")
        self.details = label(tone="muted", wrap=True)
        self.details.setFixedHeight(3 * self.details.fontMetrics().lineSpacing())
        self.resume_button = Button("Resume", lambda: resume(topic))
        self.discard_button = Button("Empty the queue", self._discard)
        self.wayback_button = Button("", lambda: look_up(topic))
        self.copy_button = Button("Copy addresses", self._copy)
        close = Button("Close", self.reject)
        close.setDefault(True)
        self.setLayout(
            column(
                row(*captioned("Show", self.outcome), STRETCH, self.copy_button),
                self.table,
                self.details,
                row(self.resume_button, self.discard_button, self.wayback_button, STRETCH, close),
                margin=2 * GAP,
            )
        )
        self.resize(140 * GAP, 76 * GAP)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._read)
        self.outcome.activated.connect(self._show_rows)
        self.table.selectionModel().currentRowChanged.connect(self._show_details)
        desk.jobs.changed.connect(self._read_soon)
        desk.opened.connect(self.reject)
        self._read()

    def _read_soon(self) -> None:
        self._timer.start(0)

    def _read(self) -> None:
        desk = self._desk
        if self._topic not in [topic.name for topic in desk.topics]:
            self.reject()
            return
        tasks = desk.workspace.collection_log(self._topic)[::-1]
        is_running = desk.jobs.has(Lane.COLLECTING)
        left = sum(task.can_resume for task in tasks)
        self.resume_button.setText(f"Resume ({left:,} left)" if left else "Resume")
        self.resume_button.setEnabled(bool(left) and not is_running and not is_offline())
        self.discard_button.setEnabled(bool(left) and not is_running)
        self.wayback_button.setEnabled(not is_running and not is_offline())
        if is_running:
            self._timer.start(_REFRESH_MS + len(tasks))  # A long log is slower to read.
        if tasks != self._tasks or not tasks:
            self._tasks = tasks
            has_failures = any(task.outcome == Outcome.FAILED for task in tasks)
            dead = len(desk.workspace.dead_links(self._topic)) if has_failures else 0
            self.wayback_button.setText(
                f"Look up {counted(dead, 'dead link')} in the Wayback Machine"
            )
            self.wayback_button.setVisible(bool(dead))
            self._offer_outcomes()
            self._show_rows()

    def _offer_outcomes(self) -> None:
        chosen, counts = self.outcome.currentData(), Counter(t.outcome for t in self._tasks)
        self.outcome.clear()
        self.outcome.addItem(f"Everything ({len(self._tasks):,})", "")
        for outcome in filter(counts.get, Outcome):
            self.outcome.addItem(f"{outcome.capitalize()} ({counts[outcome]:,})", outcome.value)
        self.outcome.setCurrentIndex(max(self.outcome.findData(chosen), 0))

    def _show_rows(self) -> None:
        chosen, current = self.outcome.currentData(), self._current()
        scrolled = self.table.verticalScrollBar().value()
        self._shown = [task for task in self._tasks if chosen in ("", task.outcome)]
        self.table.show_rows(_COLUMNS, list(map(_cells, self._shown)))
        for number, task in enumerate(self._shown):
            if current and task.id == current.id:
                self.table.selectRow(number)
        self.table.verticalScrollBar().setValue(scrolled)
        self.copy_button.setEnabled(any(task.url for task in self._shown))
        self._show_details()

    def _current(self) -> Task | None:
        index = self.table.currentIndex()
        return self._shown[index.row()] if index.isValid() else None

    def _show_details(self) -> None:
        if task := self._current():
            when = task.finished and f"{datetime.fromisoformat(task.finished).astimezone():%c}"
            said = " · ".join(filter(None, [when, task.detail]))
            self.details.setText(f"{task.url or task.title}\n{said}")
        elif self._tasks:
            self.details.setText("Choose a line to see its address and the whole cause.")
        else:
            self.details.setText("Nothing has been collected for this topic. Choose Collect.")

    def _copy(self) -> None:
        """Of the chosen lines, or else of all that are shown."""
        chosen = [self._shown[index.row()] for index in self.table.selectionModel().selectedRows()]
        QApplication.clipboard().setText("\n".join(t.url for t in chosen or self._shown if t.url))

    def _discard(self) -> None:
        topic = self._topic
        self._desk.edit(lambda workspace: workspace.discard_collection(topic))


def _cells(task: Task) -> tuple[str, ...]:
    what = " · ".join(filter(None, [task.title or task.url, task.outlet]))
    if task.kind != TaskKind.PAGE:
        what = f"{task.kind.capitalize()}: {what}"
    return task.outcome.capitalize(), language_name(task.lang), task.days, what, task.detail
