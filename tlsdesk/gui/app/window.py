"""The main window."""

from contextlib import suppress
from functools import partial
from itertools import starmap
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDropEvent, QIcon, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from tlsdesk.domain.errors import ProjectError
from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.gui.actions.backups import BackupActions
from tlsdesk.gui.actions.collection import CollectionActions
from tlsdesk.gui.actions.history import add_history_actions
from tlsdesk.gui.actions.palette import Palette
from tlsdesk.gui.actions.projects import ProjectActions
from tlsdesk.gui.actions.topics import add_topic_actions
from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.news import NewsOffer
from tlsdesk.gui.app.outside_changes import OutsideChanges
from tlsdesk.gui.app.rail import Rail
from tlsdesk.gui.app.status_bar import StatusBar
from tlsdesk.gui.app.stories import StoriesOffer
from tlsdesk.gui.app.theme import THEME_CHOICES, apply_colours, apply_style_sheet
from tlsdesk.gui.dialogs.failures import Failures
from tlsdesk.gui.dialogs.manual import Manual
from tlsdesk.gui.dialogs.settings import SettingsDialog
from tlsdesk.gui.dialogs.unsaved_text import offer_typed_text
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.views.registry import VIEWS
from tlsdesk.gui.views.welcome.view import WelcomeView
from tlsdesk.gui.widgets.banner import Banner
from tlsdesk.gui.widgets.basics import Panel, column, row, stack
from tlsdesk.gui.widgets.entries.pane import EntryPane
from tlsdesk.workspace import RESOURCES

_FRAME = QSize(0, 32)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        application = self._apply_colours()
        self.setWindowTitle("tlsdesk")
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "tlsdesk.svg")))
        self.setAcceptDrops(True)
        self.desk = desk = Desk(self)
        self._view = ""
        self.banner = Banner()
        self.failures, self.outside_changes = Failures(desk), OutsideChanges(desk)
        self._projects, self._backups = ProjectActions(desk), BackupActions(desk)
        self._collection = CollectionActions(desk)
        add_history_actions(desk)
        self.rail = Rail(desk, self._add_view_actions(), add_topic_actions(desk))
        self._add_actions()
        self.stories, self.news = StoriesOffer(desk), NewsOffer(desk)
        self.welcome = WelcomeView(desk, self.windowIcon())
        self.views = {name: view.make(desk) for name, view in VIEWS.items()}
        self.pages = stack(self.welcome, *self.views.values())
        main = column(self.banner, self.stories, self.news, self.pages, spacing=0, grows=self.pages)
        self.setCentralWidget(Panel(layout=row(self.rail, main, spacing=0)))
        self.rail.hide()
        # Only now, since Qt styles a widget anew whenever one of its ancestors gets a parent.
        apply_style_sheet(application)
        self.status = StatusBar(desk)  # It fixes its height at once, by the style.
        self.setStatusBar(self.status)
        desk.actions.fill(self.menuBar())
        desk.actions.refresh()
        QApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        desk.message.connect(self.banner.say)
        desk.opened.connect(self._show_project)
        desk.damaged.connect(partial(offer_typed_text, desk))
        if not self.restoreGeometry(preferences.recall_layout("geometry")):
            self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - _FRAME))

    def _add_view_actions(self) -> list[QAction]:
        add = self.desk.actions.section("views").add

        def showing(number: int, name: str) -> QAction:
            show, view = partial(self._show_view, name), VIEWS[name]
            keys = f"Ctrl+{number}"
            return add(
                name, view.title, show, keys, view.icon, is_ticked=lambda: self._view == name
            )

        return list(starmap(showing, enumerate(VIEWS, 1)))

    def _add_actions(self) -> None:
        def choose(theme: str) -> None:
            preferences.remember("theme", theme)
            self._apply_theme()

        desk, section = self.desk, self.desk.actions.section
        for name, title in THEME_CHOICES.items():
            is_chosen = partial(lambda theme: self._theme == theme, name)
            section("themes").add(name, title, partial(choose, name), is_ticked=is_chosen)
        section("quit").add("quit", "&Quit", self.close, "Ctrl+Q")
        section("drafting", desk.jobs.all).add(
            "cancel", "&Cancel", desk.jobs.cancel, "Esc", order=1
        )
        add = section("tools").add
        add(
            "settings", "Se&ttings…", lambda: SettingsDialog(desk).open(), "Ctrl+,", "gear", order=1
        )
        add = section("help").add
        add("manual", "&Manual", lambda: Manual(self).show(), "Shift+F1")
        add("palette", "Find a &command…", lambda: Palette(self).open(), "Ctrl+K; Ctrl+Shift+P")
        add("shortcuts", "&Keyboard shortcuts", lambda: Palette(self, as_help=True).open(), "F1")

    def _show_view(self, name: str) -> None:
        self._view = name
        needs_project = VIEWS[name].needs_project and not self.desk.is_open
        self.pages.setCurrentWidget(self.welcome if needs_project else self.views[name])
        self.rail.setVisible(not needs_project)
        self._focus_entries()

    def _focus_entries(self) -> None:
        for pane in self.views[self._view].findChildren(EntryPane):
            if pane.isVisible():
                pane.take_focus()

    def _show_project(self) -> None:
        path = self.desk.workspace.path.resolve()
        self.setWindowTitle(f"{path.stem} – tlsdesk")
        self.banner.hide()
        has_drafts = any(h.kind == TimelineKind.DRAFT for h in self.desk.workspace.timelines())
        self.desk.actions["timeline" if has_drafts else "corpus"].trigger()
        # They are loaded only next, and until then cannot take it.
        self.desk.changed.connect(self._focus_entries, Qt.ConnectionType.SingleShotConnection)

    def _apply_theme(self) -> None:
        apply_style_sheet(self._apply_colours())

    def _apply_colours(self) -> QApplication:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self._theme = preferences.recall("theme", "system")
        apply_colours(application, self._theme)
        return application

    def showEvent(self, event: QShowEvent) -> None:
        self.desk.actions.refresh()

    def dragEnterEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)

    def dragMoveEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := _local_paths(event.mimeData()):
            self._projects.take_drop(paths)
        _accept_as_copy(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences.remember("geometry", self.saveGeometry())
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
