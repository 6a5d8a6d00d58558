"""Beside the keywords: suggestions for one language, and the articles that hold one phrase."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QHeaderView, QWidget

from tlsdesk.domain.corpus.articles import ArticleFilter, ArticleHeader
from tlsdesk.domain.corpus.keywords import Keyword, KeywordSource, Suggestions
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.queries import Query
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.basics import Button, Panel, column, label, row, stack
from tlsdesk.gui.widgets.row_table import HeadlineDelegate
from tlsdesk.gui.widgets.tables import fill, plain_table
from tlsdesk.workspace import Workspace

_HEADLINES = 60
_SOURCES = {
    "From the ground truth": KeywordSource.GROUND_TRUTH,
    "From the articles": KeywordSource.CORPUS,
}
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Pane(Panel):
    """A heading over a table of two columns, or over the reason why there is none."""

    def __init__(self, name: str, wide_column: int, *tools: QWidget) -> None:
        super().__init__("page")
        self.heading = label(bold=True, wrap=True)
        self.table = plain_table(name, ["", ""])
        self.table.setSelectionBehavior(self.table.SelectionBehavior.SelectRows)
        header = self.table.horizontalHeader()
        header.hide()
        header.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("000,000 articles") + GAP)
        header.setSectionResizeMode(wide_column, QHeaderView.ResizeMode.Stretch)
        self.note = label(tone="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note.setMargin(2 * GAP)
        self._pages = stack(self.note, self.table)
        self._narrow_column = 1 - wide_column
        self.remark = label(tone="muted", wrap=True)
        self.remark.hide()
        top = column(row(self.heading, *tools, grows=self.heading), self.remark, margin=GAP)
        self.setLayout(column(Panel("toolbar", top), self._pages, spacing=0, grows=self._pages))

    def say(self, note: str) -> None:
        self.note.setText(note)
        self._fill([])

    def _fill(self, rows: Sequence[tuple[str, str]]) -> None:
        for _, place, cell in fill(self.table, rows):
            if place == self._narrow_column == 1:
                cell.setTextAlignment(_RIGHT)
        self._pages.setCurrentIndex(bool(rows))


class SuggestionPane(_Pane):
    chosen = Signal(object)
    tried = Signal(object)

    def __init__(self, desk: Desk) -> None:
        source, add_button = QComboBox(), Button("Add", icon="plus")
        super().__init__("Suggested keywords", 0, source, add_button)
        self.source, self.add_button = source, add_button
        self._shown = ("", "")
        self._wanted: KeywordSource | None = None
        self.phrases: list[str] = []
        self._query = Query(desk, "Suggesting keywords", Lane.PREVIEW, self._refused)
        source.setAccessibleName("Source of suggestions")
        source.addItems(list(_SOURCES))
        source.currentTextChanged.connect(self._choose_source)
        add_button.clicked.connect(self._add)
        self.table.doubleClicked.connect(self._add)
        self.table.itemSelectionChanged.connect(self._follow_selection)
        for key in ("Return", "Enter"):
            shortcut = QShortcut(QKeySequence(key), self.table, self._add)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)

    def turn_to(self, topic: str, lang: str) -> None:
        if (topic, lang) != self._shown:
            self.suggest(topic, lang)

    def suggest(self, topic: str, lang: str) -> None:
        if (topic, lang) != self._shown:
            self._shown, self._wanted = (topic, lang), None
            self._refused("")
        self.heading.setText(f"Suggested in {language_name(lang)}" if lang else "Suggested")
        if lang:
            wanted = self._wanted
            self._query.ask(lambda w: w.suggest_keywords(lang, topic, source=wanted), self._show)
        else:
            self._query.forget()
            self._refused("Choose a language to see suggestions")

    def _choose_source(self, text: str) -> None:
        self._wanted = _SOURCES[text]
        self.suggest(*self._shown)

    def _refused(self, reason: str) -> None:
        self.phrases = []
        self.say(reason and f"{reason}.")
        self.add_button.setEnabled(False)

    def _show(self, found: Suggestions) -> None:
        with QSignalBlocker(self.source):
            self.source.setCurrentIndex(list(_SOURCES.values()).index(found.source))
        self.phrases = list(found.phrases)
        self.note.setText("Nothing more to suggest.")
        # In a language with no articles, what matters is what it finds in the others.
        is_own = any(matches.in_language for matches in found.phrases.values())
        self._fill([(p, counted(m[not is_own], "article")) for p, m in found.phrases.items()])
        self._follow_selection()

    def _selected(self) -> list[Keyword]:
        rows = sorted(index.row() for index in self.table.selectionModel().selectedRows())
        return [Keyword(self.phrases[at], self._shown[1]) for at in rows if at < len(self.phrases)]

    def _follow_selection(self) -> None:
        selected = self._selected()
        self.add_button.setEnabled(bool(selected))
        if selected and self.table.hasFocus():
            self.tried.emit(selected[-1])

    def _add(self) -> None:
        if selected := self._selected():
            self.chosen.emit(selected)


class MatchPane(_Pane):
    def __init__(self, desk: Desk) -> None:
        show_button = Button("Show in Corpus", icon="newspaper")
        super().__init__("Matching articles", 1, show_button)
        self._desk, self.show_button = desk, show_button
        self.ids: list[int] = []
        self._phrase = ""
        self._query = Query(desk, "Counting", Lane.KEYWORDS, lambda _: self.show_nothing())
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.setItemDelegateForColumn(1, HeadlineDelegate(self))
        show_button.clicked.connect(self._show_all)
        self.table.activated.connect(self._show_all)

    def show_nothing(self) -> None:
        self._query.forget()
        self.ids = []
        self.heading.setText("Matching articles")
        self.remark.hide()
        self.show_button.setEnabled(False)
        self.say("Type or select a keyword to see what it finds.")

    def try_out(self, keyword: Keyword, topic: str, *, then_show: bool = False) -> None:
        def find(workspace: Workspace) -> tuple[list[int], list[ArticleHeader], list[str]]:
            held = workspace.keyword_articles(keyword, topic, as_stored=True)
            ids = workspace.article_ids(only=ArticleFilter(ids=tuple(held)))
            spread = ids[:: len(ids) // (_HEADLINES + 1) + 1]
            headers = list(map(workspace.article_headers(spread).__getitem__, spread))
            return ids, headers, workspace.spelling_notes(keyword, topic)

        def show(found: tuple[list[int], list[ArticleHeader], list[str]]) -> None:
            self.ids, headers, notes = found
            self.remark.setText(" ".join(notes))
            self.remark.setVisible(bool(notes))
            self._phrase = keyword.phrase[:80]
            self.heading.setText(f"{counted(len(self.ids), 'article')} with “{self._phrase}”")
            self.note.setText("No article of this topic holds it.")
            self._fill([(str(each.published or "Undated"), each.title) for each in headers])
            self.table.scrollToTop()
            self.show_button.setEnabled(bool(self.ids))
            if then_show:
                self._show_all()

        self._query.ask(find, show)

    def _show_all(self) -> None:
        self._desk.articles_wanted.emit(self.ids, f"Articles with “{self._phrase}”")
