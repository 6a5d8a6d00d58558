"""The row of filters above the articles."""

import re
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox

from tlsdesk.domain.corpus.articles import ArticleFilter, ArticleFlag
from tlsdesk.domain.corpus.imports import PastImport
from tlsdesk.domain.languages import language_name
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, local_time, row
from tlsdesk.gui.widgets.fields import BoundField, captioned

_SCOPES = {"This topic": None, "All topics": "all", "In no topic": ArticleFlag.UNFILED.value}
_FLAGS = {
    "Starred": ArticleFlag.STARRED,
    "Used by runs": ArticleFlag.INCLUDED,
    "Excluded by hand": ArticleFlag.EXCLUDED,
    "Ruled out by a keyword": ArticleFlag.RULED_OUT,
    "With no keyword": ArticleFlag.UNMATCHED,
    "Undated": ArticleFlag.UNDATED,
    "Corrected": ArticleFlag.CORRECTED,
    "Cited": ArticleFlag.CITED,
    "Copies of another": ArticleFlag.DUPLICATE,
}
_WHOLE_DAY = re.compile(r"(\d{4}-\d\d-\d\d)?")
_BOX_CHARACTERS = 10
_LIST_CHARACTERS = 40


class _Choice(QComboBox):
    """Its first item filters nothing."""

    def __init__(self, name: str, choices: Mapping[str, str | None]) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=_BOX_CHARACTERS)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.view().setMinimumWidth(self.fontMetrics().averageCharWidth() * _LIST_CHARACTERS)
        self._offered: Mapping[str, str] = {}
        for text, value in choices.items():
            self.addItem(text, value)

    def offer(self, choices: Mapping[str, str]) -> None:
        """What is chosen stays on offer, so that no filter is dropped unseen."""
        if chosen := self.currentData():
            choices = {**choices, self.currentText(): chosen}
        if choices != self._offered:
            self._offered = choices
            with QSignalBlocker(self):
                self.model().removeRows(1, self.count() - 1)
                for text, value in choices.items():
                    self.addItem(text, value)
                self.setCurrentIndex(self.findData(chosen) if chosen else 0)


class Filters(Panel):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.scope = _Choice("Topic", _SCOPES)
        self.lang = _Choice("Language", {"All languages": None})
        self.outlet = _Choice("Outlet", {"All outlets": None})
        self.flag = _Choice("Flag", {"Any flag": None, **{k: v.value for k, v in _FLAGS.items()}})
        self.brought_by = _Choice("Import", {"All imports": None})
        self.start, self.end = BoundField(), BoundField(is_end=True)
        self.clear_button = Button("Clear")
        self._choices = (self.scope, self.lang, self.outlet, self.flag, self.brought_by)
        period = (*captioned("From", self.start), *captioned("to", self.end))
        self.setLayout(row(*self._choices, *period, STRETCH, self.clear_button))
        for choice in self._choices:
            choice.currentIndexChanged.connect(lambda: self.changed.emit())
        for field in (self.start, self.end):
            field.textEdited.connect(self._follow_typing)
            field.editingFinished.connect(self.changed)

    def _follow_typing(self, typed: str) -> None:
        """A date that is half typed is no mistake yet."""
        if _WHOLE_DAY.fullmatch(typed):
            self.changed.emit()

    @property
    def is_this_topic(self) -> bool:
        return self.scope.currentData() is None

    @property
    def is_set(self) -> bool:
        return any(c.currentIndex() for c in self._choices) or bool(
            self.start.text() + self.end.text()
        )

    def chosen(self) -> ArticleFilter:
        """Raises `InputError` for a period that cannot be read."""
        flags = {self.flag.currentData(), self.scope.currentData()} & set(ArticleFlag)
        return ArticleFilter(
            langs=tuple(filter(None, [self.lang.currentData()])),
            start=self.start.day(),
            end=self.end.day(),
            outlet=self.outlet.currentData(),
            flags=tuple(map(ArticleFlag, sorted(flags))),
            import_id=int(chosen) if (chosen := self.brought_by.currentData()) else None,
        )

    def clear(self) -> None:
        """Without a signal."""
        with QSignalBlocker(self):
            for choice in self._choices:
                choice.setCurrentIndex(0)
            self.start.clear()
            self.end.clear()

    def offer_languages(self, langs: Iterable[str]) -> None:
        self.lang.offer({language_name(lang): lang for lang in sorted(langs, key=language_name)})

    def offer_imports(self, imports: Iterable[PastImport]) -> None:
        standing = (past for past in imports if not past.is_undone)
        self.brought_by.offer({f"{p.name}, {local_time(p.made)}": str(p.id) for p in standing})

    def offer_outlets(self, outlets: Iterable[str]) -> None:
        self.outlet.offer({outlet: outlet for outlet in outlets})
        self.outlet.setEnabled(self.outlet.count() > 1)
