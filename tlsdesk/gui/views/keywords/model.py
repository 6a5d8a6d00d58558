"""The keywords as rows, each language's under a heading."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from tlsdesk.domain.corpus.keywords import EVERY_LANGUAGE, Keyword, KeywordCounts
from tlsdesk.domain.languages import language_name
from tlsdesk.gui.app import theme
from tlsdesk.gui.widgets.tables import ROOT, Index

_COLUMNS = ("Keyword", "Use", "Articles", "In any language")
_TIPS = (
    "Case and accents are ignored. From four letters on, a keyword also finds longer words.",
    "Runs favour the articles that hold a keyword, and leave out those that hold an exclusion.",
    "The articles in its own language that hold it. Excluded ones are not counted.",
    "A run looks for each keyword in the articles of all languages.",
)
PHRASE, USE, OWN, ANYWHERE = range(len(_COLUMNS))
_Role = Qt.ItemDataRole
_DISPLAY = _Role.DisplayRole
_NO_COUNTS = KeywordCounts({}, {})


class Row(NamedTuple):
    lang: str
    keyword: Keyword | None = None


def named(lang: str) -> str:
    return "Every language" if lang == EVERY_LANGUAGE else language_name(lang)


def _alignment(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column >= OWN else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


class KeywordTable(QAbstractTableModel):
    retyped = Signal(object, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self._counts = _NO_COUNTS

    def show_keywords(self, keywords: Sequence[Keyword], langs: Iterable[str]) -> None:
        rows = []
        for lang in sorted({*langs, *(k.lang for k in keywords)}, key=lambda c: c and named(c)):
            own = (keyword for keyword in keywords if keyword.lang == lang)
            rows += [Row(lang), *(Row(lang, keyword) for keyword in own)]
        if rows == self.rows:
            self.rows = rows  # Equal keywords may have other ids.
            return
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def show_counts(self, counts: KeywordCounts = _NO_COUNTS) -> None:
        self._counts = counts
        if self.rows:
            self.dataChanged.emit(self.index(0, USE), self.index(len(self.rows) - 1, ANYWHERE))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        shown: dict[int, object] = {
            _DISPLAY: _COLUMNS[section],
            _Role.ToolTipRole: _TIPS[section],
            _Role.TextAlignmentRole: _alignment(section),
        }
        return shown.get(role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.isValid() and index.column() == PHRASE and self.rows[index.row()].keyword:
            return super().flags(index) | Qt.ItemFlag.ItemIsEditable
        return super().flags(index)

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        keyword = self.rows[index.row()].keyword if index.isValid() else None
        if keyword and value != str(keyword):
            self.retyped.emit(keyword, value)
        return False

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if not index.isValid():
            return None
        (lang, keyword), column = self.rows[index.row()], index.column()
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        return self._cell(keyword, column, role) if keyword else self._heading(lang, column, role)

    def _heading(self, lang: str, column: int, role: int) -> Any:
        if role == _DISPLAY:
            count = self._counts.languages.get(lang)
            if count is None or not count.articles:
                return (named(lang), "No articles" * bool(self._counts.languages), "", "")[column]
            ruled_out = f"{count.ruled_out:,} ruled out" if count.ruled_out else ""
            return (named(lang), ruled_out, f"{count.matching:,} of {count.articles:,}", "")[column]
        if role == _Role.BackgroundRole:
            return theme.colour("window")
        if role == _Role.ForegroundRole:
            return theme.language_colour(lang) if column == PHRASE else theme.colour("muted")
        return theme.font(bold=True) if role == _Role.FontRole and column == PHRASE else None

    def _cell(self, keyword: Keyword, column: int, role: int) -> Any:
        matches = self._counts.keywords.get(keyword)
        if role == _Role.EditRole:
            return str(keyword)
        if role == _DISPLAY:
            use = "Exclusion" if keyword.excludes else "Keyword"
            counts = [f"{count:,}" for count in matches] if matches else ["", ""]
            return (
                keyword.phrase,
                f"Proposed {use.lower()}" if keyword.unreviewed else use,
                counts[0] if keyword.lang in self._counts.languages else "–" * bool(matches),
                "" if keyword.excludes else counts[1],
            )[column]
        if role == _Role.DecorationRole and column == PHRASE:
            if keyword.unreviewed:
                return theme.icon("question", "accent")
            return (
                theme.icon("prohibit", "error") if keyword.excludes else theme.icon("tag", "muted")
            )
        if role == _Role.ForegroundRole and column in (USE, ANYWHERE):
            return theme.colour("accent" if keyword.unreviewed and column == USE else "muted")
        return None
