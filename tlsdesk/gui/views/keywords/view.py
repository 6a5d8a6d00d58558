"""The Keywords view."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit

from tlsdesk.domain.corpus.keywords import EVERY_LANGUAGE, Keyword, typed_keywords
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.queries import Query
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.views.keywords.actions import KeywordActions
from tlsdesk.gui.views.keywords.model import KeywordTable, named
from tlsdesk.gui.views.keywords.panes import MatchPane, SuggestionPane
from tlsdesk.gui.views.keywords.table import KeywordList, proposed
from tlsdesk.gui.widgets.basics import (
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
from tlsdesk.gui.widgets.fields import offered_languages

_TYPING_PAUSE_MS = 100
_PROMPT = "Words or phrases, separated by commas; -word leaves articles out"
_NO_KEYWORDS = "With no keywords, runs use the commonest words of the headlines"
_MENU = ("accept_keyword", "edit_keyword", "flip_keyword", "remove_keyword", "keyword_articles")
_BUTTONS = {
    "edit_keyword": "Edit",
    "flip_keyword": "Exclusion",
    "remove_keyword": "Remove",
    "accept_keyword": "Accept",
    "accept_keywords": "Accept all",
    "propose_keywords": "Propose in other languages",
}


class KeywordsView(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, actions = desk, desk.actions
        self._topic_id: int | None = None
        self.lang = QComboBox(maxVisibleItems=25)
        self.lang.setAccessibleName("Language of new keywords")
        self.entry = QLineEdit(placeholderText=_PROMPT)
        self.entry.setAccessibleName("New keywords")
        self.add_button = Button("Add", self._add_typed, "plus", primary=True)
        self.problem = Problem()
        self.model = KeywordTable(self)
        self.table = table = KeywordList(self.model)
        self._edits = KeywordActions(desk, table, self.lang, self.entry, self.problem)
        show = partial(self._try_current, then_show=True)
        add = actions.section("keywords", table.current, keys_in=table).add
        add("keyword_articles", "&Show the keyword's articles", show, "S", "newspaper")
        table.menu = [actions[name] for name in _MENU]
        self.suggestions, self.matches = SuggestionPane(desk), MatchPane(desk)
        self.buttons = {
            name: Button.for_action(actions[name], text) for name, text in _BUTTONS.items()
        }
        self.status = label(tone="muted", wrap=True)
        self.empty = EmptyState(Button.for_action(actions["new_topic"], primary=True))
        self.empty.say(
            "No topic yet",
            "Keywords say which articles are about a topic. Create one, or import articles.",
            with_buttons=True,
        )
        self._lay_out()
        self._counting = Query(desk, "Counting", Lane.KEYWORDS, self.problem.say)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._connect()

    def _lay_out(self) -> None:
        *on_selection, propose = self.buttons.values()
        adding = row(self.lang, self.entry, self.add_button, propose)
        toolbar = Panel("toolbar", column(adding, self.problem, margin=3 * GAP // 2))
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        below = row(*on_selection, self.status, margin=GAP, grows=self.status)
        beside = remembered_splitter("keywords/beside", self.suggestions, self.matches)
        beside.setOrientation(Qt.Orientation.Vertical)
        panes = remembered_splitter("keywords/splitter", self.table, beside)
        page = column(toolbar, panes, Panel("footer", below), spacing=0, grows=panes)
        self._pages = stack(self.empty, Panel(layout=page))
        self.setLayout(column(self._pages))

    def _connect(self) -> None:
        self._typing.timeout.connect(self._try_out)
        self.entry.textEdited.connect(lambda: self._typing.start())
        self.entry.textEdited.connect(self.problem.hide)
        self.entry.returnPressed.connect(self._add_typed)
        self.lang.currentIndexChanged.connect(self._follow_language)
        self.model.retyped.connect(self._edits.retype)
        self.table.selectionModel().selectionChanged.connect(self._desk.actions.refresh)
        self.table.itemDelegate().closeEditor.connect(self._list_keywords)
        self.table.picked.connect(self._follow_pick)
        self.suggestions.chosen.connect(self._edits.add)
        self.suggestions.tried.connect(
            lambda tried: self.matches.try_out(tried, self._desk.topic_name)
        )
        self._desk.opened.connect(self._forget)
        self._desk.changed.connect(self._load)
        self._desk.edited.connect(self._load)
        self._desk.names.updated.connect(self._count)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._load()
            self.entry.setFocus()

    def _forget(self) -> None:
        self._topic_id = None

    def _load(self) -> None:
        if not self.isVisible():
            return
        topic = self._desk.topic
        self._pages.setCurrentIndex(topic is not None)
        if topic is None:
            self.model.show_keywords([], [])
            self._desk.actions.refresh()
            return
        if topic.id != self._topic_id:
            self._topic_id = topic.id
            self._start_afresh(list(topic.articles_by_language))
        self._list_keywords()
        self._count()
        self.suggestions.suggest(topic.name, self.lang.currentData())

    def _count(self) -> None:
        if self.isVisible() and (topic := self._desk.topic_name):
            show = self.model.show_counts
            self._counting.ask(lambda w: w.keyword_counts(topic, as_stored=True), show)
            self._try_out()

    def _start_afresh(self, langs: Sequence[str]) -> None:
        self.model.show_keywords([], [])
        self.model.show_counts()
        self.problem.hide()
        with QSignalBlocker(self.lang):
            self.lang.clear()
            for lang in (*offered_languages([*langs, "en"]), EVERY_LANGUAGE):
                self.lang.addItem(named(lang), lang)

    def _list_keywords(self) -> None:
        """Rows stay still under an open editor, which reading them again would close."""
        if (topic := self._desk.topic) and self.table.state() != self.table.State.EditingState:
            keywords = self._desk.workspace.keywords(topic.name)
            self.table.show_keywords(
                keywords, [*topic.articles_by_language, self.lang.currentData()]
            )
            waiting = len(proposed(keywords))
            to_review = f"{counted(waiting, 'proposal')} to review; not used until accepted"
            self.status.setText(to_review if waiting else "" if keywords else _NO_KEYWORDS)
            self._desk.actions.refresh()

    def _follow_language(self) -> None:
        self._list_keywords()
        self.suggestions.suggest(self._desk.topic_name, self.lang.currentData())
        self._try_out()

    def _follow_pick(self, lang: str) -> None:
        if self.lang.findData(lang) < 0:
            self.lang.addItem(named(lang), lang)
        with QSignalBlocker(self.lang):
            self.lang.setCurrentIndex(self.lang.findData(lang))
        self.suggestions.turn_to(self._desk.topic_name, lang)
        self._try_current()

    def _typed(self) -> list[Keyword]:
        return typed_keywords(self.entry.text(), self.lang.currentData())

    def _try_out(self) -> None:
        if self._desk.topic is None:  # The project was closed during the pause in typing.
            return
        if typed := self._typed():
            self.matches.try_out(typed[-1], self._desk.topic_name)
        else:
            self._try_current()

    def _try_current(self, *, then_show: bool = False) -> None:
        if keyword := self.table.current():
            self.matches.try_out(keyword, self._desk.topic_name, then_show=then_show)
        else:
            self.matches.show_nothing()

    def _add_typed(self) -> None:
        if keywords := self._typed():
            self._edits.add(keywords, self.entry.text())
            self.entry.clear()
        self.entry.setFocus()
