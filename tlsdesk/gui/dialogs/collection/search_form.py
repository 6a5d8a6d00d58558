"""The settings of a search of Google News or GDELT."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QScrollArea, QSpinBox, QWidget

from tlsdesk.domain.corpus.collections import MOST_BUDGET, NewsSearch
from tlsdesk.domain.wording import comma_separated
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, column, row
from tlsdesk.gui.widgets.fields import BoundField, captioned, language_box, offered_languages

_ROWS_IN_VIEW = 4


class _LanguageRow(QWidget):
    def __init__(self, lang: str, keywords: tuple[str, ...]) -> None:
        super().__init__()
        self.language = language_box("Language", lang)
        self.language.setFixedWidth(17 * GAP)
        self.keywords = QLineEdit(
            ", ".join(keywords),
            placeholderText="Keywords in this language, separated by commas; -word leaves out",
        )
        self.keywords.setAccessibleName("Keywords")
        self.keywords.setCursorPosition(0)
        self.remove_button = Button("Remove")
        self.remove_button.setAutoDefault(False)
        self.setLayout(row(self.language, self.keywords, self.remove_button))


class SearchForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.is_edited = False
        self.changed.connect(self._note_edit)
        self.rows: list[_LanguageRow] = []
        self._rows = column(STRETCH, spacing=GAP // 2)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._list = Panel(layout=self._rows)
        self._scroll.setWidget(self._list)
        self.add_button = Button("Add a language", self._add_another)
        self.first, self.last = BoundField(), BoundField(is_end=True)
        self.budget = QSpinBox(minimum=1, maximum=MOST_BUDGET, singleStep=50)
        self.match = QComboBox()
        self.match.addItems(["All keywords", "Any keyword"])
        self.match.setAccessibleName("Articles must have")
        settings = row(
            *captioned("From", self.first),
            *captioned("to", self.last),
            *captioned("Articles per language", self.budget),
            self.match,
            STRETCH,
            self.add_button,
        )
        self.setLayout(column(self._scroll, settings))
        for edited in (self.first.textChanged, self.last.textChanged):
            edited.connect(self.changed)
        self.budget.valueChanged.connect(self.changed)
        self.match.currentIndexChanged.connect(self.changed)

    def show_search(self, search: NewsSearch) -> None:
        for held in list(self.rows):
            self._remove(held)
        for lang, keywords in search.keywords.items():
            self._add(lang, keywords)
        self.first.setText(str(search.first))
        self.last.setText(str(search.last))
        self.budget.setValue(search.budget or 1)
        self.match.setCurrentIndex(bool(search.match_any))
        self.is_edited = False

    def _note_edit(self) -> None:
        self.is_edited = True

    def search(self) -> NewsSearch:
        keywords: dict[str, tuple[str, ...]] = {}
        for held in self.rows:
            lang = held.language.currentData()
            keywords[lang] = keywords.get(lang, ()) + comma_separated(held.keywords.text())
        match_any = bool(self.match.currentIndex())
        days = self.first.day(), self.last.day()
        return NewsSearch(keywords, *days, self.budget.value(), match_any)

    def _add_another(self) -> None:
        used = [held.language.currentData() for held in self.rows]
        offered = offered_languages(["en", "es", "fr"])
        self._add(next((lang for lang in offered if lang not in used), "en"), ())
        self.rows[-1].language.setFocus()
        self._list.adjustSize()
        self._scroll.ensureWidgetVisible(self.rows[-1])

    def _add(self, lang: str, keywords: tuple[str, ...]) -> None:
        added = _LanguageRow(lang, keywords)
        added.language.currentIndexChanged.connect(self.changed)
        added.keywords.textChanged.connect(self.changed)
        added.remove_button.clicked.connect(lambda: self._remove(added))
        self._rows.insertWidget(len(self.rows), added)
        added.show()
        previous: QWidget = self.rows[-1].remove_button if self.rows else self._scroll
        for field in (added.language, added.keywords, added.remove_button):
            self.setTabOrder(previous, field)
            previous = field
        self.rows.append(added)
        self._fit()

    def _remove(self, removed: _LanguageRow) -> None:
        self.rows.remove(removed)
        removed.hide()
        removed.deleteLater()
        self._fit()

    def _fit(self) -> None:
        for held in self.rows:
            held.remove_button.setEnabled(len(self.rows) > 1)
        heights = (held.sizeHint().height() + GAP // 2 for held in self.rows[:_ROWS_IN_VIEW])
        self._scroll.setFixedHeight(sum(heights))
        self.changed.emit()
