"""Show the top of each table, and let the analyst say which column is which."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QComboBox, QGridLayout, QTableWidgetItem, QWidget

from tlsdesk.domain.corpus.imports import FIELDS, Choices, TablePreview
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import Dialog, column, dialog_buttons, label, row
from tlsdesk.gui.widgets.fields import captioned
from tlsdesk.gui.widgets.tables import fill, plain_table

_CAPTIONS = dict(
    zip(FIELDS, ("Text", "Title", "Date", "Language", "URL", "Outlet", "Topic"), strict=True)
)
_FIELDS_A_ROW = 4
_MOST_COLUMNS = 300


class PreviewDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        previews: list[TablePreview],
        topics: Sequence[str],
        topic: str | None,
    ) -> None:
        super().__init__(parent, "Import tables")
        self._previews = previews
        self._columns = [dict(preview.columns) for preview in previews]
        self.tables = QComboBox()
        self.tables.addItems([f"{p.title} · {counted(p.row_count, 'row')}" for p in previews])
        self.topic = QComboBox(editable=True)
        self.topic.addItems(topics)
        names_topics = any("topic" in columns for columns in self._columns)
        self.topic.setEditText("" if names_topics else topic or "")
        if field := self.topic.lineEdit():
            field.setPlaceholderText("From the table, or else the file's name")
        self.boxes = {field: QComboBox() for field in FIELDS}
        for box in (self.tables, self.topic, *self.boxes.values()):
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.table = plain_table("The first rows")
        self.notice = label(tone="muted", wrap=True)
        top = row(
            *captioned(counted(len(previews), "table"), self.tables),
            *captioned("Into topic", self.topic),
        )
        top.setStretch(1, 3)
        top.setStretch(3, 2)
        advice = label("Check which column holds what.", bold=True)
        parts = (top, advice, self._grid(), self.table, self.notice, dialog_buttons(self, "Import"))
        self.setLayout(column(*parts, margin=2 * GAP, spacing=3 * GAP // 2))
        self.resize(116 * GAP, 72 * GAP)
        self.tables.currentIndexChanged.connect(self._show_table)
        self._show_table()

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(GAP)
        for number, (field, box) in enumerate(self.boxes.items()):
            line, place = divmod(number, _FIELDS_A_ROW)
            for offset, widget in enumerate(captioned(_CAPTIONS[field], box)):
                grid.addWidget(widget, line, 2 * place + offset)
            grid.setColumnStretch(2 * place + 1, 1)
            box.activated.connect(partial(self._choose, field))
        return grid

    def choices(self, so_far: Choices) -> Choices:
        by_header = {
            preview.names: {f: columns[f] + 1 if f in columns else None for f in FIELDS}
            for preview, columns in zip(self._previews, self._columns, strict=True)
        }
        return replace(
            so_far, topic=self.topic.currentText().strip() or None, columns_by_header=by_header
        )

    def _names(self) -> list[str]:
        names = self._previews[self.tables.currentIndex()].names[:_MOST_COLUMNS]
        return [" ".join(name.split())[:60] or f"Column {at}" for at, name in enumerate(names, 1)]

    def _show_table(self) -> None:
        preview, names = self._previews[self.tables.currentIndex()], self._names()
        for box in self.boxes.values():
            box.clear()
            box.addItems(["(none)", *names])
        self.table.clear()
        self.table.setColumnCount(len(names))
        fill(self.table, [[" ".join(c.split()) for c in row[: len(names)]] for row in preview.rows])
        self._show_columns()

    def _choose(self, field: str, index: int) -> None:
        columns = self._columns[self.tables.currentIndex()]
        for other in [other for other, at in columns.items() if other == field or at == index - 1]:
            del columns[other]
        if index:
            columns[field] = index - 1
        self._show_columns()

    def _show_columns(self) -> None:
        columns = self._columns[self.tables.currentIndex()]
        for field, box in self.boxes.items():
            box.setCurrentIndex(columns.get(field, -1) + 1)
        fields = {at: field for field, at in columns.items()}
        for at, name in enumerate(self._names()):
            role = _CAPTIONS[fields[at]] if at in fields else "Not imported"
            heading = QTableWidgetItem(f"{name}\n→ {role}" if at in fields else f"{name}\n{role}")
            heading.setFont(theme.font(bold=at in fields))
            self.table.setHorizontalHeaderItem(at, heading)
            for line in range(self.table.rowCount()):
                if item := self.table.item(line, at):
                    item.setForeground(theme.colour("text" if at in fields else "muted"))
            self.table.resizeColumnToContents(at)
            self.table.setColumnWidth(at, min(self.table.columnWidth(at), 32 * GAP))
        self.notice.setText(_notice(columns))

    def accept(self) -> None:
        if any(columns.keys() & {"text", "title"} for columns in self._columns):
            super().accept()
        else:
            self.boxes["text"].setFocus()
            self.boxes["text"].showPopup()


def _notice(columns: dict[str, int]) -> str:
    if not columns.keys() & {"text", "title"}:
        return "Choose the column that holds the text, or this table is left out."
    lacking = {
        "text": "With no text column, each article is only its title.",
        "published": "With no date column, every article is undated.",
    }
    return " ".join(notice for field, notice in lacking.items() if field not in columns)
