"""The main window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QStackedWidget, QWidget

from tlsdesk.domain.resources import RESOURCES
from tlsdesk.domain.timelines import Status
from tlsdesk.gui import file_dialogs, preferences
from tlsdesk.gui.actions import build_actions
from tlsdesk.gui.banner import Banner
from tlsdesk.gui.desk import DRAFTING, Desk
from tlsdesk.gui.glossary_dialog import GlossaryDialog
from tlsdesk.gui.jobs import Lane
from tlsdesk.gui.model_shelf import ModelShelf
from tlsdesk.gui.rail import Rail
from tlsdesk.gui.status_bar import StatusBar
from tlsdesk.gui.theme import apply_theme
from tlsdesk.gui.views.briefing.view import BriefingView
from tlsdesk.gui.views.compare.view import CompareView
from tlsdesk.gui.views.corpus.view import CorpusView
from tlsdesk.gui.views.keywords.view import KeywordsView
from tlsdesk.gui.views.models.view import ModelsView
from tlsdesk.gui.views.timeline.view import TimelineView
from tlsdesk.gui.views.welcome.view import WelcomeView
from tlsdesk.gui.widgets import Panel, column, row, tooltip

_MODEL_SUFFIXES = (".tlsmodels", ".argosmodel", ".vec")
_Mode = QFileDialog.FileMode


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
        self.briefing = BriefingView(self.desk, self.corpus.chosen_ids)
        self.compare = CompareView(self.desk, actions, self.shelf)
        self.models = ModelsView(
            self.shelf, lambda: self.timeline.run_bar.target.currentData() or "en"
        )
        self._views: dict[str, QWidget] = {
            "corpus": self.corpus,
            "keywords": self.keywords,
            "timeline": self.timeline,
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
        self._connect()
        self._enable_actions()
        if not self.restoreGeometry(preferences.recall_layout("geometry")):
            self.resize(1280, 800)

    def _connect(self) -> None:
        desk, actions = self.desk, self.named_actions
        ask = partial(file_dialogs.ask_to_open, self)
        handlers: dict[str, Callable[[], object]] = {
            "new": self._new_project,
            "open": partial(
                ask,
                "Open project",
                _Mode.ExistingFile,
                file_dialogs.PROJECTS,
                lambda paths: desk.open(paths[0]),
            ),
            "sample": self._open_sample,
            "import_folder": partial(
                ask, "Import a folder", _Mode.Directory, [], desk.import_paths
            ),
            "import_files": partial(
                ask, "Import files", _Mode.ExistingFiles, file_dialogs.ARTICLES, desk.import_paths
            ),
            "export": self._export,
            "export_timeml": self._export_timeml,
            "quit": self.close,
            "search": self._search,
            "run": self._run,
            "glossary": lambda: GlossaryDialog(self, desk).open(),
            "accept": partial(self.timeline.judge, Status.ACCEPTED),
            "reject": partial(self.timeline.judge, Status.REJECTED),
            "learn": desk.learn,
            "unlearn": desk.undo_learning,
            "cancel": desk.jobs.cancel,
            **{name: partial(self.show_view, name) for name in self._views},
            **{name: partial(self._choose_theme, name) for name in ("system", "light", "dark")},
        }
        for name, handler in handlers.items():
            actions[name].triggered.connect(lambda _=False, handler=handler: handler())
        actions.get(preferences.recall("theme"), actions["system"]).setChecked(True)
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        desk.message.connect(self.banner.say)
        desk.opened.connect(self._show_project)
        self.keywords.articles_wanted.connect(partial(self.corpus.show_articles, any_topic=False))
        for change in (
            desk.changed,
            desk.jobs.changed,
            self.timeline.timeline_changed,
            self.corpus.article_changed,
        ):
            change.connect(self._enable_actions)

    def show_view(self, name: str) -> None:
        self.named_actions[name].setChecked(True)
        needs_project = name != "models" and not self.desk.is_open
        self.pages.setCurrentWidget(self.welcome if needs_project else self._views[name])
        self.rail.setVisible(not needs_project)
        self._enable_actions()

    def _enable_actions(self) -> None:
        desk, jobs = self.desk, self.desk.jobs.titles()
        has_articles = bool(desk.topic and desk.topic.article_count)
        enabled = {
            "glossary": desk.is_open,
            "learn": has_articles,
            "unlearn": desk.is_open and desk.workspace.has_learnt(),
            **dict.fromkeys(("accept", "reject"), self._shows_a_draft()),
            "search": desk.is_open,
            "run": has_articles and DRAFTING not in jobs,
            "cancel": bool(jobs),
            "export": self.timeline.timeline is not None,
            "export_timeml": self.corpus.current_id() is not None,
        }
        for name, is_enabled in enabled.items():
            self.named_actions[name].setEnabled(is_enabled)

    def _shows_a_draft(self) -> bool:
        timeline = self.timeline.timeline
        return self.pages.currentWidget() is self.timeline and bool(timeline and timeline.settings)

    def _show_project(self) -> None:
        path = self.desk.workspace.path.resolve()
        self.setWindowTitle(f"{path.stem} – tlsdesk")
        self.status.location.setText(f"Saved in {Path(*path.parts[-3:])}")
        self.status.location.setToolTip(tooltip(str(path)))
        self.banner.hide()
        self.show_view("timeline" if self.desk.workspace.timelines() else "corpus")

    def _new_project(self) -> None:
        create = partial(
            self.desk.open, create=True
        )  # A project that exists is opened, not replaced.
        file_dialogs.ask_to_save(
            self, "New project", "Project", file_dialogs.PROJECTS, create, overwrites=False
        )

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

    def _export(self) -> None:
        if timeline := self.timeline.timeline:
            name, export = (
                f"{timeline.topic} ({timeline.lang})",
                partial(self.desk.export, timeline),
            )
            file_dialogs.ask_to_save(self, "Export timeline", name, file_dialogs.TIMELINES, export)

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
        paths = _local_paths(event.mimeData())
        if len(paths) == 1 and paths[0].suffix.casefold() == ".tlsdesk":
            self.desk.open(paths[0])
        elif paths and all(path.suffix.casefold() in _MODEL_SUFFIXES for path in paths):
            self.shelf.install(list(map(str, paths)))
        elif paths:
            self.desk.import_paths(paths)
        _accept_as_copy(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences.remember("geometry", self.saveGeometry())
        self.corpus.remember_layout()
        self.hide()
        self.desk.jobs.stop(*Lane)
        self.desk.close()
        super().closeEvent(event)


def _accept_as_copy(event: QDropEvent) -> None:
    """Never as a move, or the file manager would delete the analyst's files."""
    event.setDropAction(Qt.DropAction.CopyAction)
    is_copy = event.dropAction() == Qt.DropAction.CopyAction
    event.setAccepted(is_copy and event.mimeData().hasUrls())


def _local_paths(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]
