"""The open project and topic, and the jobs that change them. Views watch this, not each other."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tlsdesk.domain.changes import Change
from tlsdesk.domain.errors import DamagedProjectError, ProjectError, TlsdeskError
from tlsdesk.domain.timeline.timelines import MANY_TRANSLATIONS
from tlsdesk.gui.app import preferences
from tlsdesk.gui.jobs.runner import PROJECT_LANES, UNASKED_LANES, Job, Jobs, Kind, Lane
from tlsdesk.workspace import Method, Progress, RunSettings, Timeline, Topic, Workspace
from tlsdesk.workspace.project import project_files
from tlsdesk.workspace.project.new_projects import SAMPLE_FOLDER, SAMPLE_TOPIC, unused_project_path

Result = TypeVar("Result")


class Message(NamedTuple):
    text: str
    tone: Literal["info", "notice", "error"] = "info"
    details: str = ""
    go_on: Callable[[], None] | None = None
    """What to do if the analyst agrees."""
    go_on_label: str = "Go on"


class _CostlyRunError(Exception):
    pass


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


class Desk(QObject):
    opened = Signal()
    closing = Signal()
    """The last moment to save an edit."""
    changed = Signal()
    """Another topic was chosen, or the topic's articles changed."""
    edited = Signal(object)
    """An edit, an undo or a redo was saved. It carries the `Change`."""
    stepping = Signal()
    stepped = Signal()
    """Before and after an undo or a redo."""
    drafted = Signal(object)
    message = Signal(object)
    noted = Signal(str)
    """A few passing words, for the status bar."""
    surprised = Signal(object)
    """With an exception that no message was written for."""
    restore_wanted = Signal(object)
    """With the path of a damaged project."""
    damaged = Signal()
    """The open project is."""
    held_open = Signal()
    """The project was not closed, because of `unsaved`."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window = window
        self._workspace: Workspace | None = None
        self._file: tuple[int, int] | None = None
        self.topics: list[Topic] = []
        self.topic: Topic | None = None
        self.unsaved: list[object] = []
        """Whatever holds typed text that failed to save. The project stays open meanwhile."""
        self.typed: list[str] = []
        """What was typed into the project since it was opened, which a backup may lack."""
        self.history_lines_added: list[int] = []
        """By each job. Whoever watches for changes from elsewhere empties it."""
        self.jobs = Jobs(self)
        self.jobs.failed.connect(self._job_failed)
        self.jobs.cancelled.connect(self._job_cancelled)

    @property
    def is_open(self) -> bool:
        return self._workspace is not None

    @property
    def workspace(self) -> Workspace:
        """For quick reads on the window's thread. All writing is done by jobs."""
        assert self._workspace is not None
        return self._workspace

    @property
    def path(self) -> Path | None:
        return self._workspace.path if self._workspace else None

    def open(self, path: Path, *, create: bool = False) -> bool:
        """False if it is not open now. One in an older format opens once it is upgraded."""
        try:
            if project_files.needs_upgrade(path, create=create):
                self._upgrade(path)
                return False
            with ExitStack() as unless_taken:
                workspace = unless_taken.enter_context(Workspace(path, create=create))
                workspace.topics()  # Most damage shows here, while the other is still open.
                if not self.close(despite_unsaved=not self.is_open):
                    return False
                unless_taken.pop_all()
            self._workspace, self._file, self.typed = workspace, _identity(path), []
            preferences.remember_project(path)
            self.opened.emit()
            self.refresh()
        except TlsdeskError as error:
            self.report_failure(error)
            return False
        if workspace.is_read_only:
            text = f"{path.name} is read-only, or its folder is. To change it, work on a copy."
            self.message.emit(Message(text, "notice"))
        elif self.topics:
            self.start("Checking dates", lambda w, progress: w.retag(progress), self._retagged)
        return True

    def _upgrade(self, path: Path) -> None:
        def done(backup: Path | None) -> None:
            if self.open(path) and backup:
                self.message.emit(Message(f"Upgraded. The older file is kept as {backup}"))

        self.message.emit(Message(f"{path.name} is being backed up and upgraded."))
        self.jobs.forget(Lane.OPENING)
        self.jobs.start(Job("Upgrading", partial(project_files.upgrade, path), done, Lane.OPENING))

    def close(self, *, despite_unsaved: bool = False) -> bool:
        """False if it stays open, because something could not be saved."""
        if despite_unsaved or not self.unsaved:
            self.closing.emit()
            if self.jobs.stop(*PROJECT_LANES) or despite_unsaved:
                if self._workspace:
                    self._workspace.close()
                self._workspace, self.topics, self.topic = None, [], None
                return True
            with suppress(ProjectError):  # The save that failed has said why.
                self.read_again()
        self.held_open.emit()
        return False

    def read_again(self) -> None:
        """All that the views show."""
        self.refresh()
        self.edited.emit(Change.EVERYTHING)

    def refresh(self, topic: str | None = None) -> None:
        """Read the topics again, and turn to the named one if there is one."""
        self.topics = self.workspace.topics()
        named = (held for held in self.topics if held.name == topic)
        same = (held for held in self.topics if self.topic and held.id == self.topic.id)
        self.topic = next(chain(named, same, self.topics), None)
        self.changed.emit()

    def open_sample(self) -> None:
        path = preferences.projects_folder() / f"{SAMPLE_TOPIC}.tlsdesk"
        if not (self.open(path) if path.exists() else self.open_new(SAMPLE_TOPIC)):
            return
        if self.topic is None:
            self.start(
                "Importing",
                lambda workspace, progress: workspace.import_paths(
                    [SAMPLE_FOLDER], topic=SAMPLE_TOPIC, progress=progress
                ),
                lambda _: self.refresh(),
                kind=Kind.IMPORT,
            )
            self.draft(RunSettings("en"), SAMPLE_TOPIC)

    def draft(self, settings: RunSettings, topic: str, *, at_any_cost: bool = False) -> None:
        def ask_first(count: int) -> None:
            if count > MANY_TRANSLATIONS and not at_any_cost:
                raise _CostlyRunError(count, partial(self.draft, settings, topic, at_any_cost=True))

        self.start(
            "Drafting",
            lambda workspace, progress: workspace.draft(
                settings, topic, progress=progress, before_translating=ask_first
            ),
            self._drafted,
            kind=Kind.DRAFT,
            topic=topic,
        )

    def _drafted(self, timeline: Timeline) -> None:
        self.edited.emit(Change.TIMELINES)
        self.drafted.emit(timeline)

    def use_method(self, method: Method, topic: str) -> None:
        said = f"Runs of {topic} now use this method: {method}."
        self._change(
            "Saving", lambda workspace, _: workspace.set_method(method, topic), lambda _: said
        )

    def learn(self) -> None:
        self._change(
            "Learning",
            lambda workspace, progress: workspace.learn(progress),
            lambda gains: " ".join(["Cross-validated.", *map(str, gains)]),
        )

    def undo_learning(self) -> None:
        self._change(
            "Undoing",
            lambda workspace, _: workspace.undo_learning(),
            lambda _: "The last lesson is undone.",
        )

    def _change(
        self,
        title: str,
        work: Callable[[Workspace, Progress], Result],
        outcome: Callable[[Result], str],
    ) -> None:
        def done(result: Result) -> None:
            self.refresh()
            self.message.emit(Message(outcome(result)))

        self.start(title, work, done)

    def export_timeml(self, article_id: int, path: Path) -> None:
        self.export_with(lambda workspace, _: workspace.export_timeml(article_id, path), path)

    def export_with(self, work: Callable[[Workspace, Progress], None], path: Path) -> None:
        self.start("Exporting", work, lambda _: self.message.emit(Message(f"Exported to {path}")))

    def report_failure(self, error: BaseException) -> None:
        if isinstance(error, _CostlyRunError):
            count, go_on = error.args
            text = f"This run must translate {count:,} sentences. Cancelled, it can resume."
            self.message.emit(Message(text, "notice", go_on=go_on))
        elif isinstance(error, DamagedProjectError) and project_files.backups_of(error.path):
            restore = partial(self.restore_wanted.emit, error.path)
            self.message.emit(Message(str(error), "error", "", restore, "Restore a backup…"))
        elif isinstance(error, TlsdeskError):
            self.message.emit(Message(str(error), "error"))
        else:
            self.surprised.emit(error)
        if isinstance(error, DamagedProjectError) and error.path == self.path:
            self.damaged.emit()

    def open_new(self, name: str) -> bool:
        try:
            path = unused_project_path(preferences.projects_folder(), name)
        except TlsdeskError as error:
            self.report_failure(error)
            return False
        return self.open(path, create=True)

    def start(
        self,
        title: str,
        work: Callable[[Workspace, Progress], Result],
        on_done: Callable[[Result], None],
        lane: Lane = Lane.PROJECT,
        *,
        uses_network: bool = False,
        on_failure: Callable[[BaseException], None] | None = None,
        kind: Kind | None = None,
        topic: str = "",
    ) -> Job:
        """Do the work in the background, on its own connection to the project."""
        path, file = self.workspace.path, self._file

        def with_own_connection(progress: Progress) -> Result:
            if _identity(path) != file:  # The work would go into a file that is not on show.
                raise DamagedProjectError(path, "was moved, replaced or deleted while it was open")
            with Workspace(path) as workspace:
                try:
                    return work(workspace, progress)
                finally:
                    self.history_lines_added.append(workspace.history_lines_added)

        job = Job(title, with_own_connection, on_done, lane, uses_network, on_failure, kind, topic)
        self.jobs.start(job)
        return job

    def edit(
        self,
        work: Callable[[Workspace], Result],
        then: Callable[[Result], None] | None = None,
        on_failure: Callable[[BaseException], None] | None = None,
    ) -> None:
        """Edits are saved in the order given, and are never cancelled."""

        def save(workspace: Workspace, _: Progress) -> tuple[Result, Change]:
            return work(workspace), workspace.changes

        def done(outcome: tuple[Result, Change]) -> None:
            result, change = outcome
            try:
                if change & Change.CORPUS:
                    self.refresh()
                self.edited.emit(change)
            finally:  # It is saved, even if it cannot be read back, and a dialog may be waiting.
                if then:
                    then(result)

        self.start("Saving", save, done, Lane.EDITS, on_failure=on_failure)

    def _retagged(self, count: int) -> None:
        if count:
            self.refresh()

    def _job_failed(self, job: Job, error: BaseException) -> None:
        self.report_failure(error)
        if job.kind == Kind.IMPORT:
            self.refresh()

    def _job_cancelled(self, job: Job) -> None:
        if job.lane in UNASKED_LANES:
            return
        kept = " The articles that had arrived are kept." if job.kind == Kind.IMPORT else ""
        self.message.emit(Message(f"{job.title} was cancelled.{kept}"))
        if kept:
            self.refresh()
