"""The list of keywords, which keeps its selection when it is read again."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView

from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.views.keywords.model import PHRASE, USE, KeywordTable, Row
from tlsdesk.gui.widgets.row_table import RowTable


def proposed(keywords: Iterable[Keyword]) -> list[Keyword]:
    return [keyword for keyword in keywords if keyword.unreviewed]


def _identity(row: Row) -> int | str:
    return row.keyword.id if row.keyword else row.lang


class KeywordList(RowTable):
    picked = Signal(str)
    """The analyst selected a row of this language."""

    def __init__(self, model: KeywordTable) -> None:
        super().__init__("Keywords", model)
        self._model = model
        self._is_restoring = False
        self.setEditTriggers(self.EditTrigger.DoubleClicked)
        header, width = self.horizontalHeader(), self.fontMetrics().horizontalAdvance
        header.setDefaultSectionSize(width("00,000 of 00,000") + 2 * GAP)
        header.resizeSection(USE, width("Proposed exclusion") + 3 * GAP)
        header.setSectionResizeMode(PHRASE, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().selectionChanged.connect(self._follow_selection)

    def all(self) -> list[Keyword]:
        return [row.keyword for row in self._model.rows if row.keyword]

    def selected(self) -> list[Keyword]:
        return list(filter(None, (self._model.rows[at].keyword for at in self.selected_rows())))

    def current(self) -> Keyword | None:
        row = self._current_row()
        return row.keyword if row else None

    def edit_current(self) -> None:
        self.edit(self.currentIndex().siblingAtColumn(PHRASE))

    def select_proposal(self, *, after: int) -> None:
        for at, row in enumerate(self._model.rows):
            if at > after and row.keyword and row.keyword.unreviewed:
                self.select_rows(at)
                self.setFocus()
                return

    def show_keywords(self, keywords: Sequence[Keyword], langs: Iterable[str]) -> None:
        """The selection stays on its keywords, or where they were. A new one comes into view."""
        current, place = self._current_row(), self.currentIndex().row()
        selected = {keyword.id for keyword in self.selected()}
        scrolled = self.verticalScrollBar().value()
        known = {keyword.id for keyword in self.all()} if self._model.rows else None
        self._model.show_keywords(keywords, langs)
        places = {_identity(row): at for at, row in enumerate(self._model.rows)}
        if current and places and not self.currentIndex().isValid():
            place = places.get(_identity(current), min(place, len(places) - 1))
            self._is_restoring = True
            self.select_rows(place, (at for key, at in places.items() if key in selected))
            self._is_restoring = False
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled)
        if known is not None and (new := [k.id for k in keywords if k.id not in known]):
            self.updateGeometries()
            self.scrollTo(self._model.index(places[new[-1]], PHRASE))

    def _current_row(self) -> Row | None:
        index = self.currentIndex()
        return self._model.rows[index.row()] if index.isValid() else None

    def _follow_selection(self) -> None:
        if (row := self._current_row()) and not self._is_restoring:
            self.picked.emit(row.lang)
