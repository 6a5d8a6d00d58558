"""A draft beside a ground truth, day by day."""

from collections import Counter
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QHeaderView

from tlsdesk.domain.timeline.comparisons import METRICS, AlignedDay, Outcome
from tlsdesk.domain.timeline.timelines import Entry, Timeline, TimelineKind
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.runner import Job, Lane
from tlsdesk.gui.widgets.basics import STRETCH, Panel, column, label, row
from tlsdesk.gui.widgets.fields import captioned, describe_timeline
from tlsdesk.gui.widgets.tables import fill, plain_table
from tlsdesk.workspace.scores import score, side_by_side

_COLOURS = {
    Outcome.HIT: "accent",
    Outcome.NEAR: "text",
    Outcome.MISSED: "error",
    Outcome.EXTRA: "muted",
}
_TEXT_COLUMNS = (2, 4)
_HEADLINE_METRICS = ("date_f1", "align_r1", "align_r2")


class AlignmentPane(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__("page")
        self._desk = desk
        self.drafts = QComboBox(
            placeholderText="The row chosen above",
            sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents,
        )
        self.truths = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.summary = label("Choose a row above, or a stored draft.", tone="muted", wrap=True)
        self.table = plain_table(
            "Draft beside the ground truth", ["", "Date", "Ground truth", "Date", "Draft"]
        )
        self.table.setWordWrap(True)
        self.table.setSelectionMode(self.table.SelectionMode.NoSelection)
        self.table.setVerticalScrollMode(self.table.ScrollMode.ScrollPerPixel)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for position in _TEXT_COLUMNS:
            header.setSectionResizeMode(position, QHeaderView.ResizeMode.Stretch)
        choosers = row(*captioned("Draft", self.drafts), *captioned("beside", self.truths), STRETCH)
        self.setLayout(
            column(column(choosers, self.summary, margin=3 * GAP // 2), self.table, spacing=0)
        )
        fitting = QTimer(self, singleShot=True, interval=30)
        fitting.timeout.connect(self._fit_rows)
        header.sectionResized.connect(lambda: fitting.start())
        self.drafts.activated.connect(self._choose_draft)
        self.truths.activated.connect(self._show_stored)

    def list_timelines(self) -> None:
        topic = self._desk.topic
        self.drafts.clear()
        self.truths.clear()
        for header in self._desk.workspace.timelines(topic.name) if topic else ():
            box = self.drafts if header.kind == TimelineKind.DRAFT else self.truths
            box.addItem(describe_timeline(header, with_time=box is self.drafts), header.id)

    def forget(self) -> None:
        self.table.setRowCount(0)
        self.summary.setText("Choose a row above, or a stored draft.")

    def _choose_draft(self) -> None:
        workspace = self._desk.workspace
        draft = workspace.timeline(self.drafts.currentData())
        same = [each.id for each in workspace.timelines(draft.topic) if each.lang == draft.lang]
        alike = [n for n in range(self.truths.count()) if self.truths.itemData(n) in same]
        if alike and self.truths.currentIndex() not in alike:
            self.truths.setCurrentIndex(alike[0])
        self._show_stored()

    def _show_stored(self) -> None:
        ids = self.drafts.currentData(), self.truths.currentData()
        if all(ids):
            draft, truth = map(self._desk.workspace.timeline, ids)
            self.show_draft(draft.entries, truth)

    def show_draft(self, entries: Sequence[Entry], truth: Timeline) -> None:
        def work(progress: object) -> tuple[list[AlignedDay], dict[str, float]]:
            return side_by_side(entries, truth.entries), score(entries, [truth.entries], truth.lang)

        self.truths.setCurrentIndex(self.truths.findData(truth.id))
        self._desk.jobs.forget(Lane.SCORING)
        self._desk.jobs.start(
            Job("Scoring", work, lambda result: self._fill(*result), Lane.SCORING)
        )

    def _fill(self, days: Sequence[AlignedDay], scores: Mapping[str, float]) -> None:
        counts = Counter(day.outcome for day in days)
        outcomes = ", ".join(f"{counts[outcome]} {outcome}" for outcome in Outcome)
        self.summary.setText(
            " · ".join([outcomes, *(f"{METRICS[m]} {scores[m]:.3f}" for m in _HEADLINE_METRICS)])
        )
        self.table.setRowCount(0)
        rows = [
            (d.outcome, d.truth_day, " ".join(d.truth_lines), d.draft_day, " ".join(d.draft_lines))
            for d in days
        ]
        for number, place, cell in fill(self.table, rows):
            cell.setTextAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
            if place == 0:
                cell.setForeground(theme.colour(_COLOURS[days[number].outcome]))
                cell.setFont(theme.font(bold=True))
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Qt's own fitting leaves out the cells' padding, and cuts off the last line."""
        metrics, table = self.table.fontMetrics(), self.table

        def height(number: int, position: int) -> int:
            item, width = table.item(number, position), table.columnWidth(position) - 3 * GAP
            text = item.text() if item else ""
            return metrics.boundingRect(
                0, 0, max(width, GAP), 0, Qt.TextFlag.TextWordWrap, text
            ).height()

        for number in range(table.rowCount()):
            tallest = max(height(number, position) for position in _TEXT_COLUMNS)
            table.setRowHeight(number, tallest + 3 * GAP // 2)
