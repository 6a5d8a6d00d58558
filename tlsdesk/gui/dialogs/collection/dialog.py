"""Ask what to collect, and show what will be sent. Nothing is, until Collect is pressed."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QPlainTextEdit, QTabBar, QWidget

from tlsdesk.domain.corpus.collections import CollectPlan, CollectRequest, SearchSource
from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.dialogs.collection.search_form import SearchForm
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.basics import STRETCH, Button, Dialog, Panel, Problem, column, label, row
from tlsdesk.gui.widgets.fields import captioned
from tlsdesk.gui.widgets.tables import RowsView
from tlsdesk.workspace import Workspace
from tlsdesk.workspace.web import read_url_file, read_urls, require_network

GOOGLE, GDELT, _FEEDS, _ADDRESSES, REPEAT = "Google News", "GDELT", "Feeds", "Addresses", "Repeat"
_SOURCES = {
    GOOGLE: "Google's terms limit automated use. A period with too many results may be "
    "searched again in halves. Allow about 5 seconds an article.",
    GDELT: "Give keywords in English for every language, as GDELT searches its own translations. "
    "It promises only the last three months.",
    _FEEDS: "Each feed is read, and each article that it lists is fetched from its publisher.",
    _ADDRESSES: "Each page is fetched, unless its site's robots.txt forbids it.",
    REPEAT: "The topic's last search, from its last day to today, and the feeds that it last "
    "read. What the project already holds is not fetched again.",
}
_SEARCHED = {source.label: source for source in SearchSource}
_QUERY_COLUMNS = {"Language": "Portuguese", "From": "0000-00-00", "To": "0000-00-00", "Query": ""}
_PAUSE_MS = 150


class CollectDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        collect: Callable[[CollectPlan], None],
        resume: Callable[[str], None],
        repeat: Callable[[str], None],
        source: str = GOOGLE,
    ) -> None:
        super().__init__(parent, "Collect from the web")
        self._desk, self._collect, self._resume = desk, collect, resume
        self._repeat = repeat
        self._scratch = Workspace(None)
        self._plan: CollectPlan | None = None
        self._unread: tuple[str, ...] = ()
        self.topic = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.topic.setCompleter(None)  # type: ignore[arg-type]
        self.topic.addItems([topic.name for topic in desk.topics])
        self.topic.setCurrentIndex(desk.topics.index(desk.topic) if desk.topic else -1)
        if name := self.topic.lineEdit():
            name.setPlaceholderText("Name the story")
        self.sources = QTabBar(expanding=False, drawBase=False)
        self.sources.setAccessibleName("Source")
        for tab in _SOURCES:
            self.sources.addTab(tab)
        self.sources.setCurrentIndex(list(_SOURCES).index(source))
        self.wayback = QCheckBox("Look dead links up in the Wayback Machine")
        self.search = SearchForm()
        self.feeds = _list_field("Feeds", "The address of an RSS or Atom feed, or of its site")
        self.urls = _list_field("Addresses", "Paste the addresses of articles")
        from_file = column(Button("From a file…", self._ask_for_file), STRETCH)
        self._pages = (self.search, self.feeds, Panel(layout=row(self.urls, from_file)))
        self.preview = RowsView("What will be sent")
        self.summary, self._advice = label(wrap=True, bold=True), label(tone="muted", wrap=True)
        self.problem = Problem()
        self.resume_button = Button("", self._resume_queue)
        self.collect_button = Button("Collect", self.accept, primary=True)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._lay_out()
        self._connect()
        self._show_topic()
        self._show_source()
        first = self.collect_button if source == REPEAT else self.search.rows[0].keywords
        (first if desk.topic else self.topic).setFocus()

    def _lay_out(self) -> None:
        topic = row(*captioned("Topic", self.topic), grows=self.topic)
        buttons = (self.resume_button, STRETCH, Button("Cancel", self.reject), self.collect_button)
        layout = column(
            *(topic, self.sources, *self._pages, self.wayback, self.summary, self.preview),
            *(self._advice, self.problem, row(*buttons)),
            margin=2 * GAP,
            grows=self.preview,
        )
        self.setLayout(layout)
        for button in self.findChildren(Button):
            button.setAutoDefault(False)
        self.collect_button.setDefault(True)
        self.resize(112 * GAP, 76 * GAP)

    def _connect(self) -> None:
        self._pause.timeout.connect(self._show_plan)
        edits = (self.search.changed, self.feeds.textChanged, self.urls.textChanged)
        for edited in (*edits, self.topic.editTextChanged, self.wayback.toggled):
            edited.connect(lambda: self._pause.start())
        self.topic.activated.connect(self._show_topic)
        self.sources.currentChanged.connect(self._show_source)

    @property
    def _workspace(self) -> Workspace:
        return self._desk.workspace if self._desk.is_open else self._scratch

    def _show_topic(self) -> None:
        name = self.topic.currentText()
        self._show_usual_search()
        self.feeds.setPlainText("\n".join(self._workspace.usual_feeds(name)))

    @property
    def _source(self) -> str:
        return list(_SOURCES)[self.sources.currentIndex()]

    def _show_usual_search(self) -> None:
        source = _SEARCHED.get(self._source, SearchSource.GOOGLE)
        self.search.show_search(self._workspace.usual_search(self.topic.currentText(), source))

    def _show_source(self) -> None:
        source = self._source
        shown = (source in _SEARCHED, source == _FEEDS, source == _ADDRESSES, source != REPEAT)
        for page, is_shown in zip((*self._pages, self.wayback), shown, strict=True):
            page.setVisible(is_shown)
        if source in _SEARCHED and not self.search.is_edited:
            self._show_usual_search()
        self._advice.setText(_SOURCES[source])
        self._show_plan()

    def _request(self) -> CollectRequest | None:
        """None while the fields are still empty."""
        if source := _SEARCHED.get(self._source):
            search = self.search.search()
            keywords = {lang: words for lang, words in search.keywords.items() if words}
            search = replace(search, keywords=keywords, source=source)
            return CollectRequest(search) if keywords else None
        is_feeds = self._source == _FEEDS
        urls, self._unread = read_urls((self.feeds if is_feeds else self.urls).toPlainText())
        if not urls:
            return None
        return CollectRequest(feeds=urls) if is_feeds else CollectRequest(urls=urls)

    def _show_plan(self) -> None:
        self._pause.stop()
        self._plan, self._unread, problem, can_send = None, (), "", False
        try:
            if self._source == REPEAT:
                self._plan = self._workspace.plan_repeat(self.topic.currentText())
            elif request := self._request():
                request = replace(request, wayback=self.wayback.isChecked())
                self._plan = self._workspace.plan_collection(request, self.topic.currentText())
            require_network()
            can_send = True
        except TlsdeskError as error:
            problem = f"{error}."
        if self._unread and not problem:
            problem = f"Skipping {counted(len(self._unread), 'line')}: {self._unread[0]}."
        self.problem.say(problem)
        self.collect_button.setEnabled(can_send and self._plan is not None)
        self._show_queue(can_send=can_send)
        self._show_rows(self._plan)

    def _show_rows(self, plan: CollectPlan | None) -> None:
        self.summary.setText(f"To be sent: {plan}" if plan else "What will be sent shows here")
        if self._source in _SEARCHED or (plan and plan.queries):
            rows = [
                (language_name(query.lang), str(query.first), str(query.last), query.words)
                for query in (plan.queries if plan else ())
            ]
            rows += (("", "", "", url) for url in (plan.request.feeds if plan else ()))
            self.preview.show_rows(_QUERY_COLUMNS, rows)
        else:
            addresses = (*plan.request.feeds, *plan.request.urls) if plan else ()
            self.preview.show_rows({"Address": ""}, [(url,) for url in addresses])

    def _show_queue(self, *, can_send: bool) -> None:
        name = self.topic.currentText()
        is_held = any(topic.name == name for topic in self._desk.topics)
        is_running = self._desk.jobs.has(Lane.COLLECTING)
        left = self._workspace.unfinished_collection(name) if is_held and not is_running else 0
        self.resume_button.setText(f"Resume the last collection ({left:,} left)")
        self.resume_button.setVisible(bool(left))
        self.resume_button.setEnabled(can_send)

    def _ask_for_file(self) -> None:
        mode = QFileDialog.FileMode.ExistingFiles
        file_dialogs.ask_to_open(self, "Lists of addresses", mode, [], self._add_files)

    def _add_files(self, paths: list[Path]) -> None:
        try:
            lists = [read_url_file(path) for path in paths]
        except TlsdeskError as error:
            self.problem.say(error)
            return
        notes = (f"# Skipped: {cause}" for found in lists for cause in found.unread)
        self.urls.appendPlainText("\n".join([*(u for found in lists for u in found.urls), *notes]))

    def _resume_queue(self) -> None:
        self._resume(self.topic.currentText())
        self.reject()

    def accept(self) -> None:
        self._show_plan()
        if self._plan and self.collect_button.isEnabled():
            self._repeat(self._plan.topic) if self._source == REPEAT else self._collect(self._plan)
            super().accept()

    def done(self, result: int) -> None:
        self._pause.stop()
        self._scratch.close()
        super().done(result)


def _list_field(name: str, hint: str) -> QPlainTextEdit:
    field = QPlainTextEdit(placeholderText=f"{hint}, one on each line", tabChangesFocus=True)
    field.setAccessibleName(name)
    field.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
    field.setFixedHeight(8 * field.fontMetrics().lineSpacing())
    return field
