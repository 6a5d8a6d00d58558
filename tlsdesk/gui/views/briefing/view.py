"""The Briefing view."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QSpinBox

from tlsdesk.domain.changes import Change
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.briefings import (
    BRIEFING_SUMMARIZERS,
    DEFAULT_SUMMARIZER,
    DEFAULT_WORDS,
    MAX_WORDS,
    BriefingSettings,
)
from tlsdesk.domain.timeline.timelines import Status, Timeline, TimelineKind
from tlsdesk.gui.actions.timelines import add_timeline_actions
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.export.clipboard import copy_entries
from tlsdesk.gui.widgets.basics import (
    STRETCH,
    Button,
    EmptyState,
    Panel,
    Problem,
    column,
    label,
    row,
    stack,
)
from tlsdesk.gui.widgets.entries.chooser import TimelineChooser
from tlsdesk.gui.widgets.entries.pane import EntryPane
from tlsdesk.gui.widgets.fields import BoundField, captioned, language_box, offer_languages
from tlsdesk.gui.widgets.translation_notice import translation_notice
from tlsdesk.workspace import Progress, Workspace

_SCOPES = ("the whole topic", "the articles chosen in Corpus")


class BriefingView(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._topic = ""
        self.lang = language_box("Briefing in", desk.language)
        self.scope, self.summarizer = QComboBox(), QComboBox()
        self.scope.addItems(list(_SCOPES))
        self.scope.setToolTip(
            "Select several rows in Corpus, or else all that its search lists are taken."
        )
        self.summarizer.addItems(list(BRIEFING_SUMMARIZERS))
        self.summarizer.setCurrentText(DEFAULT_SUMMARIZER)
        self.words = QSpinBox(minimum=20, maximum=MAX_WORDS, singleStep=50, value=DEFAULT_WORDS)
        self.start, self.end = BoundField(), BoundField(is_end=True)
        self.problem = Problem()
        self.brief_button = Button("Brief", self._brief, "play-fill", primary=True)
        self.copy_button = Button("Copy with sources", self._copy, "copy")
        self.chooser = TimelineChooser(desk, TimelineKind.BRIEFING)
        self.pane, empty = EntryPane(desk, "briefing", lambda shown: shown.entries), EmptyState()
        self.pane.tabs.removeTab(self.pane.tabs.indexOf(self.pane.languages))
        self.pane.empty.say("No sentence is left", "Press Brief for a new briefing.")
        self.pane.show_buttons(accept="Accept", reject="Reject", edit="Edit")
        add_timeline_actions(desk, self.pane, self)
        self.export_button = Button.for_action(desk.actions["export"], "Export…")
        empty.say(
            "No briefing yet",
            "Press Brief for a short summary, in date order, with every sentence cited.",
        )
        self._pages = stack(empty, self.pane)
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
                ),
                row(self.chooser, STRETCH, self.copy_button, self.export_button),
                self.problem,
                margin=3 * GAP // 2,
            ),
        )
        self.setLayout(column(self._toolbar, self._pages, spacing=0, grows=self._pages))
        self.chooser.activated.connect(self.pane.editing.save)
        self.chooser.loaded.connect(self._show)
        desk.opened.connect(self._forget)
        desk.changed.connect(self._load)
        desk.language_changed.connect(self._offer_languages)

    @property
    def briefing(self) -> Timeline | None:
        return self.pane.timeline

    def _forget(self) -> None:
        self._topic = ""

    def _load(self) -> None:
        topic = self._desk.topic
        self._toolbar.setEnabled(topic is not None)
        if topic and topic.name != self._topic:
            self._topic = topic.name
            self._offer_languages()

    def _offer_languages(self) -> None:
        held = self._desk.topic.articles_by_language if self._desk.topic else {}
        offer_languages(self.lang, [self._desk.language, *held])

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

        def work(workspace: Workspace, progress: Progress) -> tuple[Timeline, Sequence[str]]:
            found = workspace.brief(settings, topic, progress=progress)
            kept = found.as_timeline() if workspace.is_read_only else workspace.keep_briefing(found)
            return kept, found.notices

        if self.pane.editing.save():
            self._desk.start("Briefing", work, lambda done: self._briefed(*done), topic=topic)

    def _briefed(self, briefing: Timeline, notices: Sequence[str]) -> None:
        self._desk.edited.emit(Change.TIMELINES)
        if briefing.topic == self._topic:
            self._show(briefing)
            if notices:
                said = translation_notice(self._desk, briefing.entries, briefing.lang, notices)
                self._desk.message.emit(said)

    def _show(self, briefing: Timeline | None) -> None:
        self._pages.setCurrentIndex(briefing is not None)
        self.copy_button.setEnabled(briefing is not None)
        self.pane.show_timeline(briefing)

    def _copy(self) -> None:
        if briefing := self.briefing:
            standing = [e for e in briefing.entries if e.status != Status.REJECTED]
            copy_entries(self._desk, briefing, standing)
