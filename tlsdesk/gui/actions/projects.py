"""What the File menu does to projects, and what a drop on the window does."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from tlsdesk.gui.actions.action import Actions, Handler
from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.installed_models import ModelShelf
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.dialogs.imports.flow import FILTERS, import_paths

_MODEL_SUFFIXES = (".tlsmodels", ".argosmodel", ".vec")
_Mode = QFileDialog.FileMode


class ProjectCommands:
    def __init__(self, window: QWidget, desk: Desk, actions: Actions, shelf: ModelShelf) -> None:
        self._window, self._desk, self._shelf = window, desk, shelf
        self.recent = QMenu("Open &recent", window, toolTipsVisible=True)
        self.recent.aboutToShow.connect(self._list_recent)
        [menu] = (m for m in actions["sample"].associatedObjects() if isinstance(m, QMenu))
        menu.insertMenu(actions["sample"], self.recent)

    def handlers(self) -> dict[str, Handler]:
        def asking(
            title: str, mode: _Mode, filters: list[str], then: Callable[[list[Path]], object]
        ) -> Handler:
            return Handler(
                partial(file_dialogs.ask_to_open, self._window, title, mode, filters, then)
            )

        desk, projects = self._desk, file_dialogs.PROJECTS
        return {
            "new": Handler(self._new),
            "open": asking("Open project", _Mode.ExistingFile, projects, lambda p: desk.open(p[0])),
            "merge_project": asking(
                "Merge another project", _Mode.ExistingFile, projects, self._import
            )._replace(is_possible=lambda: desk.is_open),
            "import_folder": asking("Import a folder", _Mode.Directory, [], self._import),
            "import_files": asking("Import files", _Mode.ExistingFiles, FILTERS, self._import),
        }

    def take_drop(self, paths: list[Path]) -> None:
        if len(paths) == 1 and paths[0].suffix.casefold() == ".tlsdesk":
            self._desk.open(paths[0])
        elif all(path.suffix.casefold() in _MODEL_SUFFIXES for path in paths):
            self._shelf.install(list(map(str, paths)))
        else:
            self._import(paths)

    def _import(self, paths: list[Path]) -> None:
        import_paths(self._desk, self._window, paths)

    def _new(self) -> None:
        """A project that exists is opened, not replaced."""
        create = partial(self._desk.open, create=True)
        file_dialogs.ask_to_save(
            self._window, "New project", "Project", file_dialogs.PROJECTS, create, overwrites=False
        )

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in preferences.recent_projects():
            name = f"{path.stem}, in {path.parent.name}".replace("&", "&&")
            self.recent.addAction(name, partial(self._desk.open, path))
        if self.recent.isEmpty():
            self.recent.addAction("None yet").setEnabled(False)
