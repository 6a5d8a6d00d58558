"""The Corpus view."""

from PySide6.QtCore import QModelIndex, Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLineEdit, QStackedWidget, QTableView

from tlsdesk.domain.articles import ArticleOrder
from tlsdesk.domain.wording import counted
from tlsdesk.gui import preferences
from tlsdesk.gui.actions import Actions
from tlsdesk.gui.desk import IMPORTING, Desk
from tlsdesk.gui.jobs import Lane
from tlsdesk.gui.reader import Reader
from tlsdesk.gui.theme import GAP
from tlsdesk.gui.views.corpus.model import ORDERS, ArticleTable
from tlsdesk.gui.widgets import (
    Button,
    EmptyState,
    Panel,
    column,
    dress_table,
    label,
    remembered_splitter,
    row,
)

_PROMPTS = ('Search for words or a "phrase"', "Describe what you are looking for")
_TYPING_PAUSE_MS = 150
_LONGEST_SEARCH = 500


class CorpusView(Panel):
    article_changed = Signal()

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__()
        self._desk = desk
        self.search = QLineEdit(
            clearButtonEnabled=True,
            maxLength=_LONGEST_SEARCH,
        )
        self.search.setAccessibleName("Search articles")
        self.by_meaning = QCheckBox("By meaning, in any language")
        self.by_meaning.toggled.connect(self._load)
        self.count = label(tone="muted")
        self.model = ArticleTable(desk, self)
        self.table = self._make_table()
        self.reader = Reader(desk)
        self.empty = EmptyState(
            Button.for_action(actions["import_folder"], primary=True),
            Button.for_action(actions["import_files"]),
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(remembered_splitter("corpus/splitter", self.table, self.reader))
        toolbar = Panel(
            "toolbar",
            row(self.search, self.by_meaning, self.count, margin=3 * GAP // 2, spacing=2 * GAP),
        )
        self.setLayout(column(toolbar, self._pages, spacing=0))

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._load)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(self.table.setFocus)
        desk.opened.connect(self._forget)
        desk.changed.connect(self._load)
        desk.jobs.changed.connect(self._explain_emptiness)

    def current_id(self) -> int | None:
        index = self.table.currentIndex()
        return self.model.ids[index.row()] if index.isValid() else None

    def chosen_ids(self) -> list[int]:
        """The selected rows if there are several, and otherwise all that are listed."""
        selected = [
            self.model.ids[index.row()] for index in self.table.selectionModel().selectedRows()
        ]
        return selected if len(selected) > 1 else self.model.ids

    def _make_table(self) -> QTableView:
        table = QTableView()
        dress_table(table, "Articles")
        table.setModel(self.model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        table.selectionModel().currentRowChanged.connect(self._read)
        header = table.horizontalHeader()
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("0000-00-00") + 4 * GAP)
        header.setSectionResizeMode(
            ORDERS.index(ArticleOrder.TITLE), QHeaderView.ResizeMode.Stretch
        )
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.restoreState(preferences.recall_layout("corpus/columns"))
        header.sortIndicatorChanged.connect(self._load)
        return table

    def remember_layout(self) -> None:
        preferences.remember("corpus/columns", self.table.horizontalHeader().saveState())

    def _forget(self) -> None:
        self.model.show_ids([])
        self.search.clear()

    def _load(self) -> None:
        self._desk.jobs.forget(Lane.SEARCH)
        topic, query, header = self._desk.topic, self.search.text(), self.table.horizontalHeader()
        is_ranked = self.by_meaning.isChecked() and bool(query.strip())
        header.setSortIndicatorShown(not is_ranked)
        header.setSectionsClickable(not is_ranked)
        self.search.setPlaceholderText(_PROMPTS[self.by_meaning.isChecked()])
        if topic is None:
            self._show([])
        elif is_ranked:
            self._desk.start(
                "Searching",
                lambda workspace, progress: workspace.search_by_meaning(
                    query, topic.name, progress=progress
                ),
                self._show,
                Lane.SEARCH,
            )
        else:
            order = ORDERS[header.sortIndicatorSection()]
            descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            self._show(
                self._desk.workspace.article_ids(
                    topic.name, search=query, order=order, descending=descending
                )
            )

    def _show(self, ids: list[int]) -> None:
        topic, current = (
            self._desk.topic,
            None if self.by_meaning.isChecked() else self.current_id(),
        )
        self.model.show_ids(ids)
        total = counted(topic.article_count if topic else 0, "article")
        self.count.setText(f"{len(ids):,} of {total}" if self.search.text().strip() else total)
        self.search.setEnabled(topic is not None)
        self._pages.setCurrentIndex(bool(ids))
        self._explain_emptiness()
        if topic and ids:
            self.table.setColumnHidden(ORDERS.index(ArticleOrder.OUTLET), not topic.has_outlets)
            self.table.selectRow(ids.index(current) if current in ids else 0)
        self.article_changed.emit()

    def _explain_emptiness(self) -> None:
        if self._desk.topic and self._desk.topic.article_count:
            self.empty.say("No article matches", "Try fewer words, or clear the search.")
        elif IMPORTING in self._desk.jobs.titles():
            self.empty.say("Importing…", "The articles will appear here.")
        else:
            advice = "Drop folders or files on this window, or choose them."
            self.empty.say("No articles yet", advice, with_buttons=True)

    def _read(self, index: QModelIndex) -> None:
        if index.isValid():
            article_id, workspace = self.model.ids[index.row()], self._desk.workspace
            self.reader.show_article(workspace.article(article_id), workspace.mentions(article_id))
