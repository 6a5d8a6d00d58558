"""What an import held or left undated, and what it could not read."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTableView,
    QTabWidget,
    QWidget,
)

from tlsdesk.domain.corpus.articles import Correction
from tlsdesk.domain.corpus.imports import ImportReport, Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.unsaved_text import save_typed
from tlsdesk.gui.widgets.basics import STRETCH, Button, Dialog, Panel, column, label, row
from tlsdesk.gui.widgets.fields import DayField, captioned
from tlsdesk.gui.widgets.tables import RowsView
from tlsdesk.workspace import Workspace

_OPENING_CHARACTERS = 5000


def _view(
    name: str, columns: Sequence[str], count: int, cells: Callable[[int], Sequence[str]]
) -> RowsView:
    view = RowsView(name)
    view.texts.show_rows(columns, count, cells)
    view.horizontalHeader().setStretchLastSection(True)
    view.horizontalHeader().setDefaultSectionSize(40 * GAP)
    return view


class _Problems(Panel):
    def __init__(self, name: str, problems: list[Problem]) -> None:
        super().__init__()
        self.setContentsMargins(0, GAP, 0, 0)
        self.table = _view(name, ["Source", "Why"], len(problems), problems.__getitem__)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        whole = label(wrap=True)
        self.table.selectionModel().currentRowChanged.connect(
            lambda index: whole.setText(str(problems[index.row()]))
        )
        self.table.selectRow(0)
        copy = Button(
            "Copy list", lambda: QGuiApplication.clipboard().setText("\n".join(map(str, problems)))
        )
        copy.setAutoDefault(False)
        foot = row(whole, copy, grows=whole)
        self.setLayout(column(self.table, foot))


class _Undated(Panel):
    def __init__(self, desk: Desk, report: ImportReport) -> None:
        super().__init__()
        self.setContentsMargins(0, GAP, 0, 0)
        self._desk, self._proposed = desk, report.likely_days
        self._ids = ids = sorted(report.undated_ids, key=lambda each: each not in self._proposed)
        self.table = _view("Undated articles", ["Date", "Title", "Source"], len(ids), self._cells)
        self.table.setColumnWidth(0, 20 * GAP)
        self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName("The article")
        self.day = DayField()
        self.day.returnPressed.connect(self._set_date)
        self.set_button = Button("Set date", self._set_date, primary=True)
        self.set_button.setAutoDefault(False)
        self.problem = label(tone="error", wrap=True)
        self.accept_button = Button("Accept proposed date", self._accept)
        self.accept_button.setAutoDefault(False)
        self.accept_button.setToolTip("Give each selected article its proposed date (Enter)")
        keys = QShortcut(self.table)
        keys.setContext(Qt.ShortcutContext.WidgetShortcut)
        keys.setKeys([QKeySequence(Qt.Key.Key_Return), QKeySequence(Qt.Key.Key_Enter)])
        keys.activated.connect(self._accept)
        foot = row(
            *captioned("Selected articles were published on", self.day),
            self.set_button,
            self.problem,
            self.accept_button,
            grows=self.problem,
        )
        self.accept_button.setVisible(bool(self._proposed))
        layout = column(self.table, self.text, foot)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.table.selectionModel().currentRowChanged.connect(self._show_text)
        self.table.selectionModel().selectionChanged.connect(self._offer)
        self.table.selectRow(0)
        desk.edited.connect(self.table.texts.read_again)

    def _cells(self, line: int) -> list[str]:
        [header] = self._desk.workspace.article_headers([self._ids[line]]).values()
        proposed = self._proposed.get(header.id)
        day = header.published or (f"Perhaps {proposed}" if proposed else "Undated")
        return [str(day), header.title, header.source]

    def _selected(self) -> list[int]:
        spans = self.table.selectionModel().selection()
        return [line for span in spans for line in range(span.top(), span.bottom() + 1)]  # type: ignore[attr-defined]

    def _offer(self) -> None:
        self.accept_button.setEnabled(any(self._ids[n] in self._proposed for n in self._selected()))

    def _accept(self) -> None:
        lines = self._selected()
        proposed = {i: self._proposed[i] for n in lines if (i := self._ids[n]) in self._proposed}

        def accept(workspace: Workspace) -> None:
            by_day = defaultdict(list)
            for header in workspace.article_headers(list(proposed)).values():
                if header.published is None:  # A date that was typed outranks the proposal.
                    by_day[proposed[header.id]].append(header.id)
            for day, ids in by_day.items():
                workspace.correct_articles(ids, Correction(published=day))

        if proposed:
            self._desk.edit(accept)
            self.table.selectRow(min(max(lines) + 1, len(self._ids) - 1))

    def _show_text(self, index: QModelIndex) -> None:
        article = self._desk.workspace.article(self._ids[index.row()])
        self.text.setPlainText(article.text[:_OPENING_CHARACTERS])

    def _set_date(self) -> None:
        lines = self._selected()
        try:
            day = self.day.day()
            if day is None or not lines:
                raise InputError("Select articles, and type their date")
        except InputError as error:
            self.problem.setText(str(error))
            return
        ids = [self._ids[line] for line in lines]
        correction = Correction(published=day)
        save_typed(self._desk, self.day.text(), lambda w: w.correct_articles(ids, correction))
        self.problem.clear()
        self.day.clear()
        self.table.selectRow(min(max(lines) + 1, len(self._ids) - 1))


class _Held(Panel):
    """One message at a time, so that none is let in unread."""

    def __init__(self, desk: Desk, reasons: dict[int, str]) -> None:
        super().__init__()
        self.setContentsMargins(0, GAP, 0, 0)
        self._desk, self._held = desk, list(reasons.items())
        self.table = _view("Held messages", ["State", "Source", "Why"], len(reasons), self._cells)
        self.table.setColumnWidth(0, 10 * GAP)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.title, self.text = QLineEdit(), QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName("The message")
        self.let_in = Button("Let in", self._let_in, primary=True)
        self.let_in.setAutoDefault(False)
        hint = label("No draft or report uses a held message. Delete what is private first.")
        heading = row(*captioned("Title", self.title))
        self.setLayout(column(self.table, heading, self.text, row(hint, STRETCH, self.let_in)))
        self.table.selectionModel().currentRowChanged.connect(self._show)
        self.table.selectRow(0)
        desk.edited.connect(self.table.texts.read_again)

    def _cells(self, line: int) -> list[str]:
        article_id, why = self._held[line]
        [header] = self._desk.workspace.article_headers([article_id]).values()
        return ["Held" if header.excluded else "Let in", header.source, why]

    def _show(self, index: QModelIndex) -> None:
        self._shown = self._desk.workspace.article(self._held[index.row()][0])
        self.title.setText(self._shown.title)
        self.text.setPlainText(self._shown.text)

    def _let_in(self) -> None:
        ids = [self._shown.id]
        text = self.text.toPlainText() if self.text.document().isModified() else None
        correction = Correction(title=self.title.text(), text=text)

        def let_in(workspace: Workspace) -> None:
            workspace.correct_articles(ids, correction)
            workspace.exclude_articles(ids, excluded=False)

        save_typed(self._desk, f"{self.title.text()}\n{text or ''}".strip(), let_in)
        self.table.selectRow(min(self.table.currentIndex().row() + 1, len(self._held) - 1))


class ReviewDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, report: ImportReport) -> None:
        super().__init__(parent, "Review the import")
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setExpanding(False)
        self.tabs.tabBar().setDrawBase(False)
        if report.held:
            self.tabs.addTab(_Held(desk, report.held), f"Held ({len(report.held):,})")
        if report.undated:
            self.tabs.addTab(_Undated(desk, report), f"Undated ({report.undated:,})")
        lists = {"Failed": report.failed, "Conflicts": report.conflicts, "Skipped": report.skipped}
        for name, problems in lists.items():
            if problems:
                self.tabs.addTab(_Problems(name, problems), f"{name} ({len(problems):,})")
        counts = (
            f"{report.added:,} added · {report.duplicates:,} already present · "
            f"{report.undated:,} undated · {len(report.failed):,} failed"
        ) + f" · {len(report.held):,} held" * bool(report.held)
        close = Button("Close", self.reject)
        close.setAutoDefault(False)
        heading = label(counts, scale=1.2, bold=True)
        self.setLayout(column(heading, self.tabs, row(STRETCH, close), margin=2 * GAP))
        self.resize(116 * GAP, 72 * GAP)
        desk.opened.connect(self.reject)
