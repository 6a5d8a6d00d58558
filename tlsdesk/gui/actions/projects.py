"""What the File menu does to projects, and what a drop on the window does."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu

from tlsdesk.domain.progress import Progress
from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.dialogs.imports.conflicts import ConflictsDialog
from tlsdesk.gui.dialogs.imports.past_imports import ImportsDialog
from tlsdesk.gui.dialogs.imports.steps import FILTERS, import_paths
from tlsdesk.gui.jobs.runner import Kind
from tlsdesk.workspace import RunSettings, Workspace
from tlsdesk.workspace.projects import SAMPLE_FOLDER, SAMPLE_TOPIC

_MODEL_SUFFIXES = (".tlsmodels", ".argosmodel", ".vec")
_Mode = QFileDialog.FileMode


class ProjectActions:
    def __init__(self, desk: Desk) -> None:
        def asking(
            title: str, mode: _Mode, filters: list[str], then: Callable[[list[Path]], object]
        ) -> Callable[[], None]:
            return partial(file_dialogs.ask_to_open, desk.window, title, mode, filters, then)

        self._desk = desk
        self._import, kind = partial(import_paths, desk), file_dialogs.PROJECTS
        open_one = asking("Open project", _Mode.ExistingFile, kind, lambda p: desk.open(p[0]))
        folder = asking("Import a folder", _Mode.Directory, [], self._import)
        files = asking("Import files", _Mode.ExistingFiles, FILTERS, self._import)
        merge = asking("Merge another project", _Mode.ExistingFile, kind, self._import)
        self.recent = QMenu(desk.window, toolTipsVisible=True)
        self.recent.aboutToShow.connect(self._list_recent)
        add = desk.actions.section("projects").add
        add("new", "&New project…", self._new, "Ctrl+N", "file-plus")
        add("open", "&Open project…", open_one, "Ctrl+O", "folder-open")
        add("recent", "Open &recent", lambda: None).setMenu(self.recent)
        add("sample", "Open the &sample project", self._open_sample, icon="play")
        add = desk.actions.section("imports").add
        add("import_folder", "&Import a folder…", folder, "Ctrl+I", "folder-plus")
        add("import_files", "Import &files…", files, "Ctrl+Shift+I", "files")
        add = desk.actions.section("imports", lambda: desk.is_open).add
        add("merge_project", "&Merge another project…", merge)
        add("conflicts", "Conflicts…", lambda: ConflictsDialog(desk).open())
        add("imports", "Imports…", lambda: ImportsDialog(desk).open())

    def take_drop(self, paths: list[Path]) -> None:
        if len(paths) == 1 and paths[0].suffix.casefold() == ".tlsdesk":
            self._desk.open(paths[0])
        elif all(path.suffix.casefold() in _MODEL_SUFFIXES for path in paths):
            self._desk.models.install(list(map(str, paths)))
        else:
            self._import(paths)

    def _open_sample(self) -> None:
        desk, path = self._desk, preferences.projects_folder() / f"{SAMPLE_TOPIC}.tlsdesk"
        if (desk.open(path) if path.exists() else desk.open_new(SAMPLE_TOPIC)) and not desk.topic:
            desk.start("Importing", _import_sample, lambda _: desk.refresh(), kind=Kind.IMPORT)
            desk.draft(RunSettings("en"), SAMPLE_TOPIC)
        if desk.is_open:
            desk.actions["timeline"].trigger()

    def _new(self) -> None:
        """A project that exists is opened, not replaced."""
        create = partial(self._desk.open, create=True)
        file_dialogs.ask_to_save(
            self._desk.window,
            "New project",
            "Project",
            file_dialogs.PROJECTS,
            create,
            overwrites=False,
        )

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in preferences.recent_projects():
            name = f"{path.stem}, in {path.parent.name}".replace("&", "&&")
            self.recent.addAction(name, partial(self._desk.open, path))
        if self.recent.isEmpty():
            self.recent.addAction("None yet").setEnabled(False)


def _import_sample(workspace: Workspace, progress: Progress) -> None:
    """With a timeline about one name, to show that a topic can have several."""
    workspace.import_paths([SAMPLE_FOLDER], topic=SAMPLE_TOPIC, progress=progress)
    workspace.draft(RunSettings("en", about="Halcyon Tern"), SAMPLE_TOPIC, progress=progress)
