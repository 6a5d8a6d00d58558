"""Ask whether 01/02/2011 is in February or in January. Nothing is chosen beforehand."""

from PySide6.QtWidgets import QComboBox, QHeaderView, QTableWidgetItem, QWidget

from tlsdesk.domain.corpus.imports import DayOrderQuestion
from tlsdesk.domain.languages import format_day
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import STRETCH, Button, Dialog, column, label, row
from tlsdesk.gui.widgets.tables import plain_table

_LISTED = 50


class DayOrderDialog(Dialog):
    def __init__(self, parent: QWidget, questions: list[DayOrderQuestion]) -> None:
        super().__init__(parent, "Day or month first?")
        self._questions = questions
        self._for_all: bool | None = None
        example = questions[0].example
        self.day_first = Button(
            f"Day first: {format_day(example.if_day_first, 'en')}",
            lambda: self._answer_all(day_first=True),
        )
        self.month_first = Button(
            f"Month first: {format_day(example.if_month_first, 'en')}",
            lambda: self._answer_all(day_first=False),
        )
        later = Button("Not now", self.reject)
        for button in (self.day_first, self.month_first):
            button.setAutoDefault(False)
        later.setDefault(True)
        where = questions[0].file
        if len(questions) > 1:
            where += f" and {counted(len(questions) - 1, 'other file')}"
        advice = (
            f"The dates in {where} can be read either way. "
            "Those articles are not imported until you say which is meant."
        )
        heading = label(f"Which day is {example.written}?", scale=1.2, bold=True, wrap=True)
        layout = column(heading, label(advice, wrap=True), margin=2 * GAP, spacing=3 * GAP // 2)
        self.boxes: list[QComboBox] = []
        if 1 < len(questions) <= _LISTED:
            layout.addWidget(
                label("One answer is for all, except any that you set here.", tone="muted")
            )
            layout.addWidget(self._table())
        layout.addLayout(row(later, STRETCH, self.day_first, self.month_first))
        self.setLayout(layout)
        self.setMinimumWidth(76 * GAP)

    def _table(self) -> QWidget:
        table = plain_table("Files", ["File", "Date", "Order"])
        table.setRowCount(len(self._questions))
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        table.setColumnWidth(2, 20 * GAP)
        for line, (file, example) in enumerate(self._questions):
            box = QComboBox()
            box.setAccessibleName(f"Order in {file}")
            for text, day_first in (
                ("As below", None),
                ("Day first", True),
                ("Month first", False),
            ):
                box.addItem(text, day_first)
            table.setItem(line, 0, QTableWidgetItem(file))
            table.setItem(line, 1, QTableWidgetItem(example.written))
            table.setCellWidget(line, 2, box)
            self.boxes.append(box)
        return table

    def _answer_all(self, *, day_first: bool) -> None:
        self._for_all = day_first
        self.accept()

    def answers(self) -> dict[str, bool]:
        answers = {question.file: bool(self._for_all) for question in self._questions}
        for question, box in zip(self._questions, self.boxes, strict=False):
            if box.currentData() is not None:
                answers[question.file] = box.currentData()
        return answers
