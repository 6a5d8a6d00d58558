"""The list of articles, which keeps the analyst's place when it is read again."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from tlsdesk.domain.corpus.articles import ArticleOrder
from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.views.corpus.model import ORDERS, ArticleTable
from tlsdesk.gui.widgets.row_table import RowTable
from tlsdesk.gui.widgets.snippets import SnippetDelegate


class ArticleList(RowTable):
    def __init__(self, model: ArticleTable) -> None:
        super().__init__("Articles", model)
        self._model, header = model, self.horizontalHeader()
        flags, title = map(ORDERS.index, (ArticleOrder.FLAGS, ArticleOrder.TITLE))
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("0000-00-00") + 4 * GAP)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.moveSection(flags, 0)
        header.resizeSection(flags, 9 * GAP // 2)
        header.setSectionResizeMode(title, QHeaderView.ResizeMode.Stretch)
        self.titles = SnippetDelegate(self, model.snippet, "muted")
        self.setItemDelegateForColumn(title, self.titles)
        header.restoreState(preferences.recall_layout("corpus/header"))

    def remember_layout(self) -> None:
        preferences.remember("corpus/header", self.horizontalHeader().saveState())

    def current_id(self) -> int | None:
        index = self.currentIndex()
        return self._model.ids[index.row()] if index.isValid() else None

    def selected_ids(self) -> list[int]:
        return list(map(self._model.ids.__getitem__, self.selected_rows()))

    def chosen_ids(self) -> list[int]:
        """The selected rows if there are several, and otherwise all that are listed."""
        selected = self.selected_ids()
        return selected if len(selected) > 1 else self._model.ids

    def show_ids(self, ids: list[int], *, is_new: bool, is_ranked: bool) -> None:
        """After an edit the analyst's place is kept, even if its article has left the list."""
        current, place, bar = self.current_id(), self.currentIndex().row(), self.verticalScrollBar()
        selected, scrolled = set(self.selected_ids()), bar.value()
        self._model.show_ids(ids)
        if not ids:
            return
        if is_new and (is_ranked or current not in ids):
            self.select_rows(0)
        elif len(ids) > 1 and selected.issuperset(ids):
            self.select_rows(ids.index(current) if current in ids else 0)
            self.selectAll()
        else:
            place = ids.index(current) if current in ids else min(max(place, 0), len(ids) - 1)
            self.select_rows(place, (at for at, each in enumerate(ids) if each in selected))
        self.updateGeometries()
        if is_new:
            self.scrollTo(self.currentIndex(), self.ScrollHint.PositionAtCenter)
        else:
            bar.setValue(scrolled)
