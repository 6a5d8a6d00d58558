"""The table of trials, and a bar chart of the column that it is sorted by."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.comparisons import METRICS, Trial
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import tooltip
from tlsdesk.gui.widgets.tables import dress_table

_PARTS = {
    "strategy": "Strategy",
    "date_ranker": "Date ranker",
    "edge_weight": "Edges",
    "candidates": "Candidates",
    "summarizer": "Summarizer",
    "encoder": "Encoder",
}
_FIRST_METRIC = 1 + len(_PARTS)
_TRIAL = Qt.ItemDataRole.UserRole


def _truth_name(trial: Trial) -> str:
    truth = trial.truth
    parts = (language_name(truth.lang), truth.name[:24], counted(truth.day_count, "date"))
    return ", ".join(filter(None, parts))


class ResultsTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, _FIRST_METRIC + len(METRICS) + 1)
        self.trials: list[Trial] = []
        dress_table(self, "Scores")
        self.setHorizontalHeaderLabels(
            ["Ground truth", *_PARTS.values(), *METRICS.values(), "Seconds"]
        )
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setResizeContentsPrecision(20)
        self.sortByColumn(_FIRST_METRIC, Qt.SortOrder.DescendingOrder)

    def forget(self) -> None:
        self.setRowCount(0)
        self.trials = []

    def add(self, trial: Trial) -> None:
        cells = [_truth_name(trial), *(getattr(trial.method, part) for part in _PARTS)]
        # Of equal width, so that they sort as text.
        cells += [*(f"{trial.scores[name]:.3f}" for name in METRICS), f"{trial.seconds:6.1f}"]
        self.setSortingEnabled(False)
        self.insertRow(0)
        for position, text in enumerate(cells):
            item = QTableWidgetItem(text)
            item.setData(_TRIAL, len(self.trials))
            item.setToolTip(tooltip(str(trial.method)))
            self.setItem(0, position, item)
        self.trials.append(trial)
        self.setSortingEnabled(True)

    def trial_at(self, row: int) -> Trial | None:
        item = self.item(row, 0)
        return self.trials[item.data(_TRIAL)] if item else None

    def sorted_metric(self) -> str:
        position = self.horizontalHeader().sortIndicatorSection() - _FIRST_METRIC
        return list(METRICS)[position if 0 <= position < len(METRICS) else 0]


class BarChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._trials: Sequence[Trial] = ()
        self._metric = ""
        self.setAccessibleName("Bar chart of the scores")

    def show_trials(self, trials: Sequence[Trial], metric: str) -> None:
        self._trials, self._metric = sorted(trials, key=lambda t: -t.scores[metric]), metric
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._trials:
            return
        step, middle = self.fontMetrics().height() + GAP, Qt.AlignmentFlag.AlignVCenter
        shown = self._trials[: max(1, self.height() // step - 2)]
        names = [f"{_truth_name(trial)} · {trial.method}" for trial in shown]
        left = min(
            self.width() // 2, max(map(self.fontMetrics().horizontalAdvance, names)) + 4 * GAP
        )
        scale = (self.width() - left - 9 * GAP) / (shown[0].scores[self._metric] or 1)
        with QPainter(self) as painter:
            painter.setPen(theme.colour("muted"))
            heading = f"{METRICS[self._metric]}, the best {len(shown)} of {len(self._trials)}. "
            heading += "Sort the table to chart another score."
            painter.drawText(QRect(2 * GAP, GAP, self.width(), step), middle, heading)
            painter.setPen(theme.colour("text"))
            for number, (trial, name) in enumerate(zip(shown, names, strict=True), 1):
                top, value = GAP + number * step, trial.scores[self._metric]
                elided = self.fontMetrics().elidedText(
                    name, Qt.TextElideMode.ElideRight, left - 3 * GAP
                )
                painter.drawText(QRect(2 * GAP, top, left, step), middle, elided)
                bar = QRect(left, top + GAP // 2, round(value * scale), step - GAP)
                painter.fillRect(bar, theme.language_colour(trial.truth.lang))
                painter.drawText(
                    QRect(bar.right() + GAP, top, 8 * GAP, step), middle, f"{value:.3f}"
                )
