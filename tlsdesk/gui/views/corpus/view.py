"""The Corpus view."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QLineEdit, QStackedWidget

from tlsdesk.domain.changes import Change
from tlsdesk.domain.corpus.articles import KEYWORD_FLAGS, ArticleFilter, ArticleOrder
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.names import TopicNameDialog
from tlsdesk.gui.jobs.queries import Query
from tlsdesk.gui.jobs.runner import Kind, Lane
from tlsdesk.gui.views.corpus.actions import ArticleActions
from tlsdesk.gui.views.corpus.filters import Filters
from tlsdesk.gui.views.corpus.model import ORDERS, ArticleTable
from tlsdesk.gui.views.corpus.table import ArticleList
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
)
from tlsdesk.gui.widgets.name_filter import NameFilter
from tlsdesk.gui.widgets.reader import Reader
from tlsdesk.workspace import Progress, Workspace

_PROMPTS = (
    'Search for words, a "phrase", (this OR that); -word leaves out',
    "Describe what you are looking for",
)
_TYPING_PAUSE_MS = 100
_LONGEST_SEARCH = 500
_BUTTONS = {"star": "Star", "exclude": "Exclude", "correct": "Correct…", "move": "Move…"}
_SNIPPET_LINES, _MOST_NOTES = 2, 3
_EXACTLY = "Quotation marks find one spelling only."


class _Found(NamedTuple):
    ids: list[int]
    search: str = ""
    notes: Sequence[str] = ()


class CorpusView(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, actions = desk, desk.actions
        self._given: tuple[int, ...] | None = None
        self._topic_id: int | None = None
        self._is_new_list = True
        # In another lane than the searches, so that none waits for it.
        self._outlets = Query(desk, "Searching", Lane.KEYWORDS, lambda _: None)
        self.search = QLineEdit(clearButtonEnabled=True, maxLength=_LONGEST_SEARCH)
        self.search.setAccessibleName("Search articles")
        self.by_meaning = QCheckBox("By meaning, in any language")
        self.filters = Filters()
        self.problem = Problem()
        self.caption = label(bold=True, wrap=True)
        self.spellings = label(tone="muted", wrap=True)
        self.name_filter = NameFilter(desk, "Only the articles that name")
        self.count, self.selected = label(tone="muted"), label(tone="muted")
        self.model = ArticleTable(desk, self)
        self.table, self.reader, self._pages = (
            ArticleList(self.model),
            Reader(desk),
            QStackedWidget(),
        )
        ArticleActions(desk, self.table, self.reader, self.listed_topic, self._pages)
        self._add_actions()
        self.table.menu = [
            actions[name] for name in (*_BUTTONS, "unfile", "erase", "save_original")
        ]
        self.reader.offered = [actions["correct_mention"]]
        self.buttons = {
            name: Button.for_action(actions[name], text) for name, text in _BUTTONS.items()
        }
        self.make_topic_button = Button.for_action(actions["topic_from_list"], "Make a topic…")
        self.empty = EmptyState(
            Button.for_action(actions["import_folder"], primary=True),
            Button.for_action(actions["import_files"]),
            Button.for_action(actions["collect"]),
        )
        self._lay_out()
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._connect()

    def _add_actions(self) -> None:
        add = self._desk.actions.section("tools", lambda: self._desk.is_open).add
        add("search", "&Search articles", self._begin_search, "Ctrl+F")
        add = self._desk.actions.section("drafting", self.search.text, view=self).add
        ask = self._desk.question_asked.emit
        add(
            "search_timeline", "Draft a timeline about the &search", lambda: ask(self.search.text())
        )
        self.search.textChanged.connect(self._desk.actions.refresh)
        add = self._desk.actions.section("filing", lambda: self.model.ids, view=self).add
        add(
            "topic_from_list",
            "Make a &topic of these articles…",
            self._make_topic,
            icon="folder-plus",
        )

    def _lay_out(self) -> None:
        footer = Panel(
            "footer",
            row(*self.buttons.values(), self.selected, STRETCH, self.make_topic_button, margin=GAP),
        )
        panes = remembered_splitter("corpus/splitter", self.table, self.reader)
        listed = column(panes, footer, spacing=0, grows=panes)
        self._pages.addWidget(self.empty)
        self._pages.addWidget(Panel(layout=listed))
        self.timeline_button = Button.for_action(self._desk.actions["search_timeline"], "Timeline")
        searching = row(
            self.search, self.by_meaning, self.timeline_button, self.count, spacing=2 * GAP
        )
        notes = self.problem, self.caption, self.spellings
        tools = column(searching, self.filters, *notes, margin=3 * GAP // 2)
        self._toolbar = Panel("toolbar", tools)
        self.setLayout(
            column(self._toolbar, self.name_filter, self._pages, spacing=0, grows=self._pages)
        )
        self.spellings.hide()
        self.caption.hide()

    def _connect(self) -> None:
        desk, selection = self._desk, self.table.selectionModel()
        self._typing.timeout.connect(self._ask)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(self.table.setFocus)
        self.filters.changed.connect(self._ask)
        self.filters.scope.currentIndexChanged.connect(self._reload)
        self.filters.clear_button.clicked.connect(self.clear)
        self.by_meaning.toggled.connect(self._ask)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._ask)
        selection.currentRowChanged.connect(self._read)
        selection.selectionChanged.connect(self._follow_selection)
        desk.chosen_articles = self.table.chosen_ids
        desk.articles_wanted.connect(self._show_articles)
        desk.closing.connect(self.table.remember_layout)
        desk.opened.connect(self._forget)
        desk.changed.connect(self._reload)
        desk.edited.connect(self._follow_edit)
        desk.names.filtered.connect(self._ask)
        desk.names.updated.connect(self._follow_names)
        desk.jobs.changed.connect(self._explain_emptiness)

    def listed_topic(self) -> str | None:
        """None while the list draws on the whole project."""
        topic = self._desk.topic
        return topic.name if topic and self.filters.is_this_topic else None

    def _show_articles(self, ids: Sequence[int], caption: str) -> None:
        """Turns to this view, and lists only these until the analyst clears the filters."""
        self._reset()
        self._desk.names.filter_by(None)
        self._given = tuple(ids)
        self.caption.setText(caption)
        self._ask()
        self._desk.actions["corpus"].trigger()

    def clear(self) -> None:
        self._reset()
        self._desk.names.filter_by(None)
        self._ask()

    def _begin_search(self) -> None:
        self._desk.actions["corpus"].trigger()
        self.search.setFocus()
        self.search.selectAll()

    def _make_topic(self) -> None:
        ids, typed = self.table.chosen_ids(), self.search.text()
        search = "" if self.by_meaning.isChecked() else typed.strip()
        keywords = ", and the words of the search as its keywords" * bool(search)
        dialog = TopicNameDialog(
            self._desk,
            "Create",
            f"With {counted(len(ids), 'article')}{keywords}. No article leaves its topic.",
            typed.replace('"', "").strip(),
            lambda workspace, name: workspace.create_topic(name, ids, search=search),
        )
        dialog.accepted.connect(self.clear)
        dialog.open()

    def _reset(self) -> None:
        self._given = None
        self.search.clear()
        self.filters.clear()

    def _forget(self) -> None:
        self.model.show_ids([])
        self._topic_id = None
        self._reset()

    def _follow_edit(self, change: Change) -> None:
        if change & (Change.KEYWORDS | Change.CITATIONS) and self.filters.flag.currentIndex():
            self._load()
        elif Change.KEYWORDS in change:
            self._read()

    def _follow_names(self) -> None:
        if self._is_narrowed() and not self._is_ranked():
            self._load()
        self._read()

    def _reload(self) -> None:
        desk = self._desk
        if not desk.is_open:
            return
        topic_id = desk.topic.id if desk.topic else None
        if topic_id != self._topic_id:
            self._topic_id, self._given, self._is_new_list = topic_id, None, True
        listed = [desk.topic] if desk.topic and self.listed_topic() else desk.topics
        self.filters.offer_languages({lang for t in listed for lang in t.articles_by_language})
        self.filters.offer_imports(desk.workspace.imports())
        has_outlets = any(topic.has_outlets for topic in listed)
        self.table.setColumnHidden(ORDERS.index(ArticleOrder.OUTLET), not has_outlets)
        self.model.read_again()
        self._read()
        self._load()
        if has_outlets:
            name = self.listed_topic()
            self._outlets.ask(lambda workspace: workspace.outlets(name), self.filters.offer_outlets)
        else:
            self._outlets.forget()
            self.filters.offer_outlets([])

    def _ask(self) -> None:
        self._is_new_list = True
        self._load()

    def _load(self) -> None:
        self._typing.stop()
        header, is_ranked = self.table.horizontalHeader(), self._is_ranked()
        header.setSortIndicatorShown(not is_ranked)
        header.setSectionsClickable(not is_ranked)
        self.search.setPlaceholderText(_PROMPTS[self.by_meaning.isChecked()])
        self.caption.setVisible(self._given is not None)
        self.filters.clear_button.setEnabled(self._is_narrowed())
        try:
            only = replace(self.filters.chosen(), ids=self._given)
            if self.listed_topic() is None and KEYWORD_FLAGS & set(only.flags):
                raise InputError("Keywords belong to a topic; list one topic to filter by them")
        except InputError as error:
            self.problem.say(error)
            return
        self.problem.hide()
        if self._desk.is_open:
            self._desk.jobs.forget(Lane.SEARCH)
            work = partial(self._query(), only)
            self._desk.start("Searching", work, self._show, Lane.SEARCH, on_failure=self._failed)

    def _failed(self, error: BaseException) -> None:
        if isinstance(error, InputError):
            self.problem.say(error)
        else:
            self._desk.report_failure(error)

    def _is_ranked(self) -> bool:
        return self.by_meaning.isChecked() and bool(self.search.text().strip())

    def _is_narrowed(self) -> bool:
        is_set = self.filters.is_set or self._given is not None or self._desk.names.chosen
        return bool(self.search.text().strip() or is_set)

    def _query(self) -> Callable[[ArticleFilter, Workspace, Progress], _Found]:
        topic, typed, header = (
            self.listed_topic(),
            self.search.text(),
            self.table.horizontalHeader(),
        )
        order = ORDERS[header.sortIndicatorSection()]
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        name, is_ranked = self._desk.names.chosen, self._is_ranked()

        def find(only: ArticleFilter, w: Workspace, progress: Progress) -> _Found:
            if name:
                named = set(w.name_articles(name))
                only = replace(only, ids=tuple(named if only.ids is None else named & {*only.ids}))
            if is_ranked:
                return _Found(w.search_by_meaning(typed, topic, only=only, progress=progress))
            ids = w.article_ids(
                topic, search=typed, only=only, order=order, descending=descending, as_stored=True
            )
            return _Found(ids, typed.strip(), w.spelling_notes(typed, topic))

        return find

    def _show(self, result: _Found) -> None:
        ids, search, notes = result
        self.spellings.setText(" ".join([*notes[:_MOST_NOTES], _EXACTLY]))
        self.spellings.setVisible(bool(notes))
        self.table.titles.make_room(_SNIPPET_LINES * bool(search))
        is_new, self._is_new_list = self._is_new_list, False
        if ids != self.model.ids:
            self.table.show_ids(ids, is_new=is_new, is_ranked=self._is_ranked())
        self.model.show_search(search, self.listed_topic())
        self._read()
        topic, found = self._desk.topic, counted(len(ids), "article")
        if topic and self.listed_topic() and self._is_narrowed():
            found = f"{len(ids):,} of {counted(topic.article_count, 'article')}"
        self.count.setText(found)
        self._toolbar.setVisible(bool(ids or self._desk.topics or self._is_narrowed()))
        self._pages.setCurrentIndex(bool(ids))
        self._explain_emptiness()

    def _follow_selection(self) -> None:
        count = len(self.table.selected_rows())
        self.selected.setText(f"{count:,} selected" if count > 1 else "")
        article = self.reader.article if count == 1 else None
        self.buttons["star"].setText("Unstar" if article and article.starred else "Star")
        self.buttons["exclude"].setText("Include" if article and article.excluded else "Exclude")
        self._desk.actions.refresh()

    def _explain_emptiness(self) -> None:
        if self._is_narrowed():
            self.empty.say("No article matches", "Try fewer words, or clear the filters.")
        elif self._desk.jobs.has(Kind.IMPORT):
            self.empty.say("Importing…", "The articles will appear here.")
        elif not self._is_new_list:
            advice = "Drop folders or files on this window, choose them, or collect from the web."
            self.empty.say("No articles yet", advice, with_buttons=True)
        else:
            self.empty.say("", "")

    def _read(self) -> None:
        if (article_id := self.table.current_id()) is not None:
            self.reader.search = "" if self._is_ranked() else self.search.text()
            with suppress(InputError):  # It was erased, and the list is about to show that.
                self.reader.keep_showing(article_id)
        self._follow_selection()
