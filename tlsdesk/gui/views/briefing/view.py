"""The Briefing view."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QApplication, QComboBox, QSpinBox

from tlsdesk.domain.changes import Change
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.briefings import (
    BRIEFING_SUMMARIZERS,
    DEFAULT_SUMMARIZER,
    DEFAULT_WORDS,
    MAX_WORDS,
    Briefing,
    BriefingSettings,
)
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import (
    STRETCH,
    Button,
    EmptyState,
    Panel,
    Problem,
    column,
    label,
    remembered_splitter,
    row,
    stack,
)
from tlsdesk.gui.widgets.entries.entry_list import EntryList
from tlsdesk.gui.widgets.fields import DayField, captioned, language_box, offer_languages
from tlsdesk.gui.widgets.reader import Reader

_SCOPES = ("the whole topic", "the articles chosen in Corpus")


class BriefingView(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.briefing: Briefing | None = None
        self._topic = ""
        self.lang = language_box("Briefing in", "en")
        self.scope, self.summarizer = QComboBox(), QComboBox()
        self.scope.addItems(list(_SCOPES))
        self.scope.setToolTip(
            "Select several rows in Corpus, or else all that its search lists are taken."
        )
        self.summarizer.addItems(list(BRIEFING_SUMMARIZERS))
        self.summarizer.setCurrentText(DEFAULT_SUMMARIZER)
        self.words = QSpinBox(minimum=20, maximum=MAX_WORDS, singleStep=50, value=DEFAULT_WORDS)
        self.start, self.end = DayField(), DayField()
        self.problem = Problem()
        self.brief_button = Button("Brief", self._brief, "play-fill", primary=True)
        self.copy_button = Button("Copy with sources", self._copy, "copy")
        self.list, self.reader, empty = EntryList(), Reader(desk), EmptyState()
        empty.say(
            "No briefing yet",
            "Press Brief for a short summary, in date order, with every sentence cited.",
        )
        self._pages = stack(empty, remembered_splitter("briefing/splitter", self.list, self.reader))
        self._toolbar = Panel(
            "toolbar",
            column(
                row(
                    *captioned("Briefing in", self.lang),
                    *captioned("of", self.scope),
                    *captioned("from", self.start),
                    *captioned("to", self.end),
                    STRETCH,
                    self.brief_button,
                ),
                row(
                    *captioned("Words", self.words),
                    *captioned("Summarizer", self.summarizer),
                    label("Each line is dated by its article's publication.", tone="muted"),
                    STRETCH,
                    self.copy_button,
                ),
                self.problem,
                margin=3 * GAP // 2,
            ),
        )
        self.setLayout(column(self._toolbar, self._pages, spacing=0, grows=self._pages))
        self.list.selectionModel().currentChanged.connect(self._read)
        desk.opened.connect(self._forget)
        desk.changed.connect(self._load)
        desk.edited.connect(self._follow_edit)

    def _forget(self) -> None:
        self._topic = ""
        self._clear()

    def _clear(self) -> None:
        self.briefing = None
        self._pages.setCurrentIndex(0)
        self.copy_button.setEnabled(False)

    def _follow_edit(self, change: Change) -> None:
        """A briefing is not stored, so its citations cannot follow a corrected text."""
        if Change.ARTICLE_TEXTS in change:
            self._clear()

    def _load(self) -> None:
        topic = self._desk.topic
        self._toolbar.setEnabled(topic is not None)
        if topic and topic.name != self._topic:
            self._forget()
            self._topic = topic.name
            offer_languages(self.lang, topic.articles_by_language)

    def _brief(self) -> None:
        topic = self._topic
        try:
            settings = BriefingSettings(
                self.lang.currentData(),
                self.words.value(),
                self.summarizer.currentText(),
                start=self.start.day(),
                end=self.end.day(),
                article_ids=self._desk.chosen_articles() if self.scope.currentIndex() else None,
            )
        except InputError as error:
            self.problem.say(error)
            return
        self.problem.hide()
        self._desk.start(
            "Briefing",
            lambda workspace, progress: workspace.brief(settings, topic, progress=progress),
            lambda briefing: self._show(briefing) if topic == self._topic else None,
            topic=topic,
        )

    def _show(self, briefing: Briefing) -> None:
        self.briefing = briefing
        self.list.entries.show_entries(
            briefing.entries, briefing.lang, {s.id: s for s in briefing.sources}
        )
        self._pages.setCurrentIndex(1)
        self.copy_button.setEnabled(True)
        self.list.select(0)
        if briefing.notices:
            self._desk.say(" ".join(briefing.notices), "notice")

    def _read(self, index: QModelIndex) -> None:
        if index.isValid():
            self.reader.show_citation(self.list.entries.entries[index.row()].citations[0])

    def _copy(self) -> None:
        QApplication.clipboard().setText(str(self.briefing))
