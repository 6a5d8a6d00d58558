"""The Keywords view."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QLineEdit, QStackedWidget

from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.domain.keywords import EVERY_LANGUAGE, Keyword, Proposals, typed_keywords
from tlsdesk.domain.wording import counted
from tlsdesk.gui.declared import Actions, Handler, ViewActions
from tlsdesk.gui.desk import Desk, Message
from tlsdesk.gui.edit_dialog import or_refusal
from tlsdesk.gui.fields import offered_languages
from tlsdesk.gui.jobs import Lane
from tlsdesk.gui.row_table import RowTable
from tlsdesk.gui.theme import GAP
from tlsdesk.gui.views.keywords.asking import Question
from tlsdesk.gui.views.keywords.model import PHRASE, USE, KeywordTable, Row, named
from tlsdesk.gui.views.keywords.panes import MatchPane, SuggestionPane
from tlsdesk.gui.widgets import (
    Button,
    EmptyState,
    Panel,
    column,
    label,
    remembered_splitter,
    row,
)
from tlsdesk.workspace import Workspace

_TYPING_PAUSE_MS = 100
_PROMPT = "Words or phrases, separated by commas; -word leaves articles out"
_BUTTONS = {"edit_keyword": "Edit", "flip_keyword": "Exclusion", "remove_keyword": "Remove"}


class KeywordsView(Panel):
    articles_wanted = Signal(object, str)

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__()
        self._desk = desk
        self._topic_id: int | None = None
        self._is_restoring = False
        self.lang = QComboBox(maxVisibleItems=25)
        self.lang.setAccessibleName("Language of new keywords")
        self.entry = QLineEdit(placeholderText=_PROMPT)
        self.entry.setAccessibleName("New keywords")
        self.add_button = Button("Add", self._add_typed, "plus", primary=True)
        self.problem = label(tone="error", wrap=True)
        self.model = KeywordTable(self)
        menu = ("accept_keyword", *_BUTTONS, "keyword_articles")
        self.table = RowTable("Keywords", self.model, [actions[name] for name in menu])
        self.table.setEditTriggers(self.table.EditTrigger.DoubleClicked)
        self.suggestions, self.matches = SuggestionPane(desk), MatchPane(desk)
        self.buttons = {
            name: Button.for_action(actions[name], text) for name, text in _BUTTONS.items()
        }
        self.buttons |= {
            "accept_keyword": Button.for_action(actions["accept_keyword"], "Accept"),
            "accept_keywords": Button.for_action(actions["accept_keywords"], "Accept all"),
            "propose_keywords": Button.for_action(
                actions["propose_keywords"], "Propose in other languages"
            ),
        }
        self.status = label(tone="muted", wrap=True)
        self.empty = EmptyState(Button.for_action(actions["new_topic"], primary=True))
        self.empty.say(
            "No topic yet",
            "Keywords say which articles are about a topic. Create one, or import articles.",
            with_buttons=True,
        )
        self._lay_out()
        self._counting = Question(desk, "Counting", Lane.KEYWORDS, self._complain)
        self._actions = ViewActions(self, actions, self._handlers(), keys_in=self.table)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._connect()

    def _lay_out(self) -> None:
        header = self.table.horizontalHeader()
        header.setDefaultSectionSize(
            self.fontMetrics().horizontalAdvance("00,000 of 00,000") + 2 * GAP
        )
        header.resizeSection(
            USE, self.fontMetrics().horizontalAdvance("Proposed exclusion") + 3 * GAP
        )
        header.setSectionResizeMode(PHRASE, QHeaderView.ResizeMode.Stretch)
        *on_selection, propose = self.buttons.values()
        adding = row(self.lang, self.entry, self.add_button, propose)
        toolbar = Panel("toolbar", column(adding, self.problem, margin=3 * GAP // 2))
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        below = row(*on_selection, self.status, margin=GAP)
        below.setStretch(len(on_selection), 1)
        beside = remembered_splitter("keywords/beside", self.suggestions, self.matches)
        beside.setOrientation(Qt.Orientation.Vertical)
        panes = remembered_splitter("keywords/splitter", self.table, beside)
        page = column(toolbar, panes, Panel("footer", below), spacing=0)
        page.setStretch(1, 1)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(Panel(layout=page))
        self.setLayout(column(self._pages))
        self.problem.hide()

    def _connect(self) -> None:
        self._typing.timeout.connect(self._try_out)
        self.entry.textEdited.connect(lambda: self._typing.start())
        self.entry.textEdited.connect(self.problem.hide)
        self.entry.returnPressed.connect(self._add_typed)
        self.lang.currentIndexChanged.connect(self._follow_language)
        self.model.retyped.connect(self._retype)
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        self.suggestions.chosen.connect(self._add)
        self.suggestions.tried.connect(lambda tried: self.matches.try_out(tried, self._topic))
        self.matches.articles_wanted.connect(self.articles_wanted)
        self._desk.opened.connect(self._forget)
        self._desk.changed.connect(self._load)
        self._desk.edited.connect(self._load)

    def _handlers(self) -> dict[str, Handler]:
        return {
            "edit_keyword": Handler(self._edit_in_place, self._current),
            "flip_keyword": Handler(self._flip, self._selected),
            "remove_keyword": Handler(
                lambda: self._apply(Workspace.remove_keywords, self._selected()), self._selected
            ),
            "keyword_articles": Handler(lambda: self._try_current(then_show=True), self._current),
            "propose_keywords": Handler(
                self._propose, lambda: any(not k.unreviewed for k in self._all())
            ),
            "accept_keyword": Handler(self._accept, lambda: _proposed(self._selected())),
            "accept_keywords": Handler(
                lambda: self._apply(Workspace.accept_keywords, _proposed(self._all())),
                lambda: _proposed(self._all()),
            ),
        }

    @property
    def _topic(self) -> str:
        return self._desk.topic.name if self._desk.topic else ""

    def _all(self) -> list[Keyword]:
        return [each.keyword for each in self.model.rows if each.keyword]

    def _selected(self) -> list[Keyword]:
        return list(
            filter(None, (self.model.rows[at].keyword for at in self.table.selected_rows()))
        )

    def _current_row(self) -> Row | None:
        index = self.table.currentIndex()
        return self.model.rows[index.row()] if index.isValid() else None

    def _current(self) -> Keyword | None:
        current = self._current_row()
        return current.keyword if current else None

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
            self._actions.refresh()
            return
        if topic.id != self._topic_id:
            self._topic_id = topic.id
            self._start_afresh(list(topic.articles_by_language))
        self._list_keywords()
        self._counting.ask(lambda w: w.keyword_counts(topic.name), self.model.show_counts)
        self.suggestions.suggest(topic.name, self.lang.currentData())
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
        """The selection stays on its keywords, or where they were."""
        if (topic := self._desk.topic) is None:
            return
        keywords, bar = self._desk.workspace.keywords(topic.name), self.table.verticalScrollBar()
        current, place, scrolled = self._current_row(), self.table.currentIndex().row(), bar.value()
        selected = {keyword.id for keyword in self._selected()}
        self.model.show_keywords(keywords, [*topic.articles_by_language, self.lang.currentData()])
        rows = self.model.rows
        if current and not self.table.currentIndex().isValid():
            places = {_identity(each): at for at, each in enumerate(rows)}
            kept = (
                at for at, each in enumerate(rows) if each.keyword and each.keyword.id in selected
            )
            self._is_restoring = True
            self.table.select_rows(places.get(_identity(current), min(place, len(rows) - 1)), kept)
            self._is_restoring = False
            self.table.updateGeometries()
            bar.setValue(scrolled)
        if waiting := len(_proposed(keywords)):
            self.status.setText(
                f"{counted(waiting, 'proposal')} to review; not used until accepted"
            )
        else:
            self.status.setText(
                ""
                if keywords
                else "With no keywords, runs use the commonest words of the headlines"
            )
        self._actions.refresh()

    def _follow_language(self) -> None:
        self._list_keywords()
        self.suggestions.suggest(self._topic, self.lang.currentData())
        self._try_out()

    def _follow_selection(self) -> None:
        self._actions.refresh()
        if (current := self._current_row()) and not self._is_restoring:
            if self.lang.findData(current.lang) < 0:
                self.lang.addItem(named(current.lang), current.lang)
            with QSignalBlocker(self.lang):
                self.lang.setCurrentIndex(self.lang.findData(current.lang))
            self.suggestions.turn_to(self._topic, current.lang)
            self._try_current()

    def _typed(self) -> list[Keyword]:
        return typed_keywords(self.entry.text(), self.lang.currentData())

    def _try_out(self) -> None:
        if typed := self._typed():
            self.matches.try_out(typed[-1], self._topic)
        else:
            self._try_current()

    def _try_current(self, *, then_show: bool = False) -> None:
        if keyword := self._current():
            self.matches.try_out(keyword, self._topic, then_show=then_show)
        else:
            self.matches.show_nothing()

    def _complain(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.show()

    def _apply(
        self,
        edit: Callable[[Workspace, Sequence[Keyword], str], None],
        keywords: Sequence[Keyword],
        typed: str = "",
    ) -> None:
        """What was typed comes back to the field if it is refused."""

        def answered(refusal: TlsdeskError | None) -> None:
            if refusal:
                self._complain(str(refusal))
                self.entry.setText(", ".join(filter(None, [typed, self.entry.text()])))

        topic = self._topic
        self.problem.hide()
        self._desk.edit(or_refusal(lambda workspace: edit(workspace, keywords, topic)), answered)

    def _add(self, keywords: Sequence[Keyword]) -> None:
        self._apply(Workspace.add_keywords, keywords)

    def _add_typed(self) -> None:
        if keywords := self._typed():
            self._apply(Workspace.add_keywords, keywords, self.entry.text())
            self.entry.clear()
        self.entry.setFocus()

    def _edit_in_place(self) -> None:
        self.table.edit(self.table.currentIndex().siblingAtColumn(PHRASE))

    def _retype(self, keyword: Keyword, typed: str) -> None:
        """The first that is typed takes its place, and any others are added."""
        if found := typed_keywords(typed, keyword.lang):
            self._apply(Workspace.change_keywords, [replace(found[0], id=keyword.id), *found[1:]])
        else:
            self._apply(Workspace.remove_keywords, [keyword])

    def _flip(self) -> None:
        selected = self._selected()
        excludes = not all(keyword.excludes for keyword in selected)
        self._apply(Workspace.change_keywords, [replace(k, excludes=excludes) for k in selected])

    def _accept(self) -> None:
        """Then on to the next proposal, so that a list is reviewed with two keys."""
        self._apply(Workspace.accept_keywords, _proposed(self._selected()))
        self._select_proposal(after=self.table.selected_rows()[-1])

    def _select_proposal(self, *, after: int) -> None:
        for at, each in enumerate(self.model.rows):
            if at > after and each.keyword and each.keyword.unreviewed:
                self.table.select_rows(at)
                self.table.setFocus()
                return

    def _review(self, found: Proposals) -> None:
        if found.notices or not found.keywords:
            proposed = counted(len(found.keywords), "new keyword")
            self._desk.message.emit(Message(" ".join([f"{proposed} proposed.", *found.notices])))
        if self.isVisible() and not self.entry.text():
            self._select_proposal(after=-1)

    def _propose(self) -> None:
        topic, desk = self._topic, self._desk
        langs = [*desk.workspace.keyword_languages(topic), self.lang.currentData()]
        langs += (keyword.lang for keyword in self._all())

        def keep(found: Proposals) -> None:
            desk.edit(
                lambda w: w.add_keywords(found.keywords, topic), lambda _: self._review(found)
            )

        desk.start(
            "Proposing keywords",
            lambda workspace, progress: workspace.propose_keywords(langs, topic, progress=progress),
            keep,
        )


def _proposed(keywords: Sequence[Keyword]) -> list[Keyword]:
    return [keyword for keyword in keywords if keyword.unreviewed]


def _identity(row: Row) -> int | str:
    return row.keyword.id if row.keyword else row.lang
