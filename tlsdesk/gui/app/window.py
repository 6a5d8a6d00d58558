"""The main window."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from tlsdesk.domain.errors import ProjectError
from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.gui.actions.action import Handler
from tlsdesk.gui.actions.backups import Backups
from tlsdesk.gui.actions.history import Undoing
from tlsdesk.gui.actions.menus import build_actions
from tlsdesk.gui.actions.palette import Palette
from tlsdesk.gui.actions.projects import ProjectCommands
from tlsdesk.gui.actions.timelines import timeline_handlers
from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.app.installed_models import ModelShelf
from tlsdesk.gui.app.outside_changes import Elsewhere
from tlsdesk.gui.app.rail import Rail
from tlsdesk.gui.app.status_bar import StatusBar
from tlsdesk.gui.app.theme import THEME_CHOICES, apply_theme
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.dialogs.collection.controller import Collecting
from tlsdesk.gui.dialogs.export import export_corpus
from tlsdesk.gui.dialogs.failures import Failures
from tlsdesk.gui.dialogs.glossary import GlossaryDialog
from tlsdesk.gui.dialogs.settings import SettingsDialog
from tlsdesk.gui.dialogs.unsaved_text import offer_typed_text
from tlsdesk.gui.entries.pane import EntryPane
from tlsdesk.gui.jobs.runner import Kind, Lane
from tlsdesk.gui.views.briefing.view import BriefingView
from tlsdesk.gui.views.compare.view import CompareView
from tlsdesk.gui.views.corpus.view import CorpusView
from tlsdesk.gui.views.keywords.view import KeywordsView
from tlsdesk.gui.views.models.view import ModelsView
from tlsdesk.gui.views.timeline.view import TimelineView
from tlsdesk.gui.views.truth.view import TruthView
from tlsdesk.gui.views.welcome.view import WelcomeView
from tlsdesk.gui.widgets.banner import Banner
from tlsdesk.gui.widgets.basics import Panel, column, row, tooltip
from tlsdesk.gui.widgets.reader import Reader
from tlsdesk.system.resources import RESOURCES

_FRAME = QSize(0, 32)
_NOTE_MS = 4000


class Shell(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._apply_theme()
        self.setWindowTitle("tlsdesk")
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "tlsdesk.svg")))
        self.setAcceptDrops(True)
        self.desk = Desk(self)
        self.named_actions = actions = build_actions(self)
        self.banner = Banner()
        self.welcome = WelcomeView(self.desk, actions, self.windowIcon())
        self.corpus = CorpusView(self.desk, actions)
        self.keywords = KeywordsView(self.desk, actions)
        self.shelf = ModelShelf(self.desk)
        self.timeline = TimelineView(self.desk, actions, self.shelf)
        self.truth = TruthView(self.desk, actions)
        self.briefing = BriefingView(self.desk, self.corpus.chosen_ids)
        self.compare = CompareView(self.desk, actions, self.shelf)
        self.models = ModelsView(
            self.shelf, lambda: self.timeline.run_bar.target.currentData() or "en"
        )
        self._views: dict[str, QWidget] = {
            "corpus": self.corpus,
            "keywords": self.keywords,
            "timeline": self.timeline,
            "truth": self.truth,
            "briefing": self.briefing,
            "compare": self.compare,
            "models": self.models,
        }
        self.rail = Rail(self.desk, [actions[name] for name in self._views], actions)
        self.status = StatusBar(self.desk.jobs, actions["cancel"])
        self.pages = QStackedWidget()
        for page in (self.welcome, *self._views.values()):
            self.pages.addWidget(page)
        main = column(self.banner, self.pages, spacing=0)
        main.setStretch(1, 1)
        self.setCentralWidget(Panel(layout=row(self.rail, main, spacing=0)))
        self.setStatusBar(self.status)
        self.rail.hide()
        self.collecting = Collecting(self, self.desk, actions["offline"], self.status)
        self._projects = ProjectCommands(self, self.desk, actions, self.shelf)
        self._backups = Backups(self, self.desk, partial(self.show_view, "corpus"))
        self.failures = Failures(self, self.desk)
        self.desk.damaged.connect(partial(offer_typed_text, self.desk))
        self.elsewhere = Elsewhere(self.desk)
        self._undoing = Undoing(self, self.desk, actions)
        self._handlers = self._declare_handlers()
        self._connect()
        self._enable_actions()
        if not self.restoreGeometry(preferences.recall_layout("geometry")):
            self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - _FRAME))

    def _declare_handlers(self) -> dict[str, Handler]:
        desk, actions = self.desk, self.named_actions

        def has_articles() -> bool:
            return bool(desk.topic and desk.topic.article_count)

        return {
            **self._projects.handlers(),
            **self._backups.handlers(),
            **timeline_handlers(self, desk, self._pane),
            **{name: Handler(partial(self.show_view, name)) for name in self._views},
            **{name: Handler(partial(self._choose_theme, name)) for name in THEME_CHOICES},
            "sample": Handler(self._open_sample),
            "collect": Handler(self.collecting.ask),
            "collection_log": Handler(self.collecting.show_log, lambda: desk.topic),
            "offline": Handler(self.collecting.switch_offline),
            "export_corpus": Handler(partial(export_corpus, desk, self), has_articles),
            "export_timeml": Handler(self._export_timeml, self.corpus.current_id),
            "quit": Handler(self.close),
            "settings": Handler(lambda: SettingsDialog(self, actions).open()),
            "palette": Handler(lambda: Palette(self).open()),
            "shortcuts": Handler(lambda: Palette(self, as_help=True).open()),
            "search": Handler(self._search, lambda: desk.is_open),
            "add_selection": Handler(self._add_selection, lambda: desk.topic),
            "run": Handler(self._run, lambda: has_articles() and not desk.jobs.has(Kind.DRAFT)),
            "glossary": Handler(lambda: GlossaryDialog(self, desk).open(), lambda: desk.is_open),
            "learn": Handler(desk.learn, has_articles),
            "unlearn": Handler(
                desk.undo_learning, lambda: desk.is_open and desk.workspace.has_learnt()
            ),
            "cancel": Handler(desk.jobs.cancel, desk.jobs.all),
        }

    def _connect(self) -> None:
        desk, actions = self.desk, self.named_actions
        for name, handler in self._handlers.items():
            actions[name].triggered.connect(lambda _=False, run=handler.run: run())
        actions.get(preferences.recall("theme"), actions["system"]).setChecked(True)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        desk.message.connect(self.banner.say)
        desk.noted.connect(lambda text: self.status.showMessage(text, _NOTE_MS))
        desk.opened.connect(self._show_project)
        self.keywords.articles_wanted.connect(partial(self.corpus.show_articles, any_topic=False))
        self.timeline.adopted.connect(self._show_truth)
        moves = (self.timeline.pane.moved, self.truth.pane.moved, self.corpus.article_changed)
        for change in (desk.changed, desk.jobs.changed, *moves):
            change.connect(self._enable_actions)

    def show_view(self, name: str) -> None:
        self.named_actions[name].setChecked(True)
        needs_project = name != "models" and not self.desk.is_open
        self.pages.setCurrentWidget(self.welcome if needs_project else self._views[name])
        self.rail.setVisible(not needs_project)
        self._focus_entries()
        self._enable_actions()

    def _focus_entries(self) -> None:
        if self._pane().isVisible():
            self._pane().take_focus()

    def _enable_actions(self) -> None:
        for name, handler in self._handlers.items():
            self.named_actions[name].setEnabled(bool(handler.is_possible()))

    def _pane(self) -> EntryPane:
        return (self.truth if self.pages.currentWidget() is self.truth else self.timeline).pane

    def _show_truth(self, truth_id: int) -> None:
        self.truth.chooser.load(truth_id)
        self.show_view("truth")

    def _add_selection(self) -> None:
        readers = [reader for reader in self.findChildren(Reader) if reader.isVisible()]
        if cited := next((reader.citation() for reader in readers), None):
            self.show_view("truth")
            self.truth.add_quotation(cited)
        else:
            self.desk.message.emit(Message("Select a passage in an article's original text first."))

    def _show_project(self) -> None:
        path = self.desk.workspace.path.resolve()
        self.setWindowTitle(f"{path.stem} – tlsdesk")
        self.status.location.setText(f"Saved in {Path(*path.parts[-3:])}")
        self.status.location.setToolTip(tooltip(str(path)))
        self.banner.hide()
        has_drafts = any(h.kind == TimelineKind.DRAFT for h in self.desk.workspace.timelines())
        self.show_view("timeline" if has_drafts else "corpus")
        # They are loaded only next, and until then cannot take it.
        self.desk.changed.connect(self._focus_entries, Qt.ConnectionType.SingleShotConnection)

    def _open_sample(self) -> None:
        self.desk.open_sample()
        if self.desk.is_open:
            self.show_view("timeline")

    def _search(self) -> None:
        self.show_view("corpus")
        self.corpus.search.setFocus()
        self.corpus.search.selectAll()

    def _run(self) -> None:
        self.banner.hide()
        self.show_view("timeline")
        self.timeline.run()

    def _export_timeml(self) -> None:
        if article := self.corpus.reader.article:
            export = partial(self.desk.export_timeml, article.id)
            file_dialogs.ask_to_save(
                self, "Export article", article.title, file_dialogs.TIMEML, export
            )

    def _choose_theme(self, name: str) -> None:
        preferences.remember("theme", name)
        self._apply_theme()

    def _apply_theme(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        apply_theme(application, preferences.recall("theme"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _local_paths(event.mimeData()):
            self._projects.take_drop(paths)
        _accept_as_copy(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences.remember("geometry", self.saveGeometry())
        self.corpus.remember_layout()
        event.ignore()  # First, since on a damaged project any step below may raise.
        try:
            self.hide()
            if self.desk.close():
                self.desk.jobs.stop(*Lane)
                event.accept()
        finally:
            if not event.isAccepted():
                with suppress(ProjectError):  # Views read as they come into sight.
                    self.show()
                self.desk.held_open.emit()


def _accept_as_copy(event: QDropEvent) -> None:
    """Never as a move, or the file manager would delete the analyst's files."""
    event.setDropAction(Qt.DropAction.CopyAction)
    is_copy = event.dropAction() == Qt.DropAction.CopyAction
    event.setAccepted(is_copy and event.mimeData().hasUrls())


def _local_paths(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]
