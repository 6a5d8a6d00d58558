"""The entries that a list shows, and what is known about them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from tlsdesk.domain.corpus.articles import ArticleHeader
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.support import Reporting
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.gui.widgets.basics import tooltip
from tlsdesk.gui.widgets.entries.captions import disagreement_of, provenance, stance_of, summary_of
from tlsdesk.gui.widgets.tables import ROOT, Index


class EntryModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: Sequence[Entry] = ()
        self.articles: Mapping[int, ArticleHeader] = {}
        self.lang = ""
        self.reporting: Mapping[int, Reporting] = {}
        self.warnings: Mapping[int, Sequence[str]] = {}
        self.translations: Mapping[tuple[str, str], Entry] = {}
        """By the original's text and language."""
        self.headline: Callable[[ArticleHeader], str] = lambda article: article.title

    def show_entries(
        self, entries: Sequence[Entry], lang: str, articles: Mapping[int, ArticleHeader]
    ) -> None:
        """The same rows again keep their selection and their place on the screen."""
        is_same = [e.id for e in entries] == [e.id for e in self.entries] and lang == self.lang
        if is_same and entries and entries[0].id:
            self.layoutAboutToBeChanged.emit()
            self.entries, self.articles = entries, articles
            self.layoutChanged.emit()
        else:
            self.beginResetModel()
            self.entries, self.lang, self.articles = entries, lang, articles
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            remarks = [
                entry.status,
                *entry.tags,
                provenance(entry, self.lang),
                *self.warnings.get(entry.id, ()),
            ]
            remarks += (
                [disagreement_of(self.reporting[entry.id])] if entry.id in self.reporting else []
            )
            return f"{entry.when.spelled('en')}: {entry.text} {'. '.join(filter(None, remarks))}"
        if role == Qt.ItemDataRole.ToolTipRole:
            return "".join(map(tooltip, self._tips(entry))) or None
        return entry.text if role == Qt.ItemDataRole.DisplayRole else None

    def _tips(self, entry: Entry) -> Iterator[str]:
        if entry.citations and (cited := self.articles.get(entry.citations[0].article_id)):
            yield from filter(None, dict.fromkeys([self.headline(cited), cited.title]))
        if found := self.reporting.get(entry.id):
            yield summary_of(found)
            for press in found.presses:
                yield f"{press.lang} is {language_name(press.lang)}: {stance_of(press, found)}"
