"""The open project and topic, and the jobs that change them. Views watch this, not each other."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QSignalBlocker, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from tlsdesk.domain.changes import Change
from tlsdesk.domain.errors import DamagedProjectError, ProjectError, TlsdeskError
from tlsdesk.domain.timeline.timelines import MANY_TRANSLATIONS
from tlsdesk.gui.actions.action import Actions
from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.headlines import Headlines
from tlsdesk.gui.app.installed_models import InstalledModels
from tlsdesk.gui.app.names import DeskNames
from tlsdesk.gui.jobs.runner import PROJECT_LANES, UNASKED_LANES, Job, Jobs, Kind, Lane
from tlsdesk.workspace import Progress, RunSettings, Timeline, Topic, Workspace, models, projects

Result = TypeVar("Result")
Tone = Literal["info", "notice", "error"]


class Message(NamedTuple):
    text: str
    tone: Tone = "info"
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
    language_changed = Signal()
    articles_wanted = Signal(object, str)
    """With the ids of some of the topic's articles to list, and a caption."""
    truth_wanted = Signal(int)
    """With the id of a ground truth to show."""
    question_asked = Signal(str)
    """With a name or a search to draft a timeline about."""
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
        self.language = models.reading_language()
        self.chosen_articles: Callable[[], list[int]] = list
        self.actions = Actions(window)
        self.jobs = Jobs(self)
        self.models = InstalledModels(self.jobs, lambda: self.topics, self.say)
        self.names = DeskNames(self)
        self.headlines = Headlines(self)
        self.jobs.changed.connect(self.actions.refresh)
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

    @property
    def topic_name(self) -> str:
        return self.topic.name if self.topic else ""

    def has_articles(self) -> bool:
        return bool(self.topic and self.topic.article_count)

    def read_in(self, lang: str) -> None:
        self.language = lang
        self.language_changed.emit()
        try:
            models.set_reading_language(lang)
        except TlsdeskError as error:
            self.report_failure(error)

    def say(self, text: str, tone: Tone = "info") -> None:
        """In the banner, which no text hides."""
        self.message.emit(Message(text, tone))

    def open(self, path: Path, *, create: bool = False) -> bool:
        """False if it is not open now. One in an older format opens once it is upgraded."""
        try:
            if projects.needs_upgrade(path, create=create):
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
            self.say(text, "notice")
        elif self.topics:
            self.start("Checking dates", lambda w, progress: w.retag(progress), self._retagged)
        return True

    def _upgrade(self, path: Path) -> None:
        def done(backup: Path | None) -> None:
            if self.open(path) and backup:
                self.say(f"Upgraded. The older file is kept as {backup}")

        self.say(f"{path.name} is being backed up and upgraded.")
        self.jobs.forget(Lane.OPENING)
        self.jobs.start(Job("Upgrading", partial(projects.upgrade, path), done, Lane.OPENING))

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

    def read_again(self, topic: str | None = None) -> None:
        """All that the views show."""
        self._announce(Change.EVERYTHING, topic)

    @contextmanager
    def _as_one_change(self) -> Iterator[None]:
        """The actions, and whoever watches the jobs, hear of it after all the views."""
        with self.actions.refreshed_once():
            with QSignalBlocker(self.jobs):
                yield
            self.jobs.changed.emit()

    def _announce(self, change: Change, topic: str | None = None) -> None:
        with self._as_one_change():
            if change & Change.CORPUS:
                self.refresh(topic)
            self.edited.emit(change)

    def refresh(self, topic: str | None = None) -> None:
        """Read the topics again, and turn to the named one if there is one."""
        self.topics = self.workspace.topics()
        named = (held for held in self.topics if held.name == topic)
        same = (held for held in self.topics if self.topic and held.id == self.topic.id)
        self.topic = next(chain(named, same, self.topics), None)
        with self._as_one_change():
            self.changed.emit()

    def draft(
        self, settings: RunSettings, topic: str, name: str = "", *, at_any_cost: bool = False
    ) -> None:
        def ask_first(count: int) -> None:
            if count > MANY_TRANSLATIONS and not at_any_cost:
                go_on = partial(self.draft, settings, topic, name, at_any_cost=True)
                raise _CostlyRunError(count, go_on)

        own = models.language_model() if settings.translator == "model" else None
        self.start(
            "Drafting",
            lambda workspace, progress: workspace.draft(
                settings, topic, name=name, progress=progress, before_translating=ask_first
            ),
            self._drafted,
            uses_network=bool(own and not own.is_local),
            kind=Kind.DRAFT,
            topic=topic,
        )

    def _drafted(self, timeline: Timeline) -> None:
        self.edited.emit(Change.TIMELINES)
        self.drafted.emit(timeline)

    def export_with(self, work: Callable[[Workspace, Progress], None], path: Path) -> None:
        def show() -> None:
            if not QDesktopServices.openUrl(QUrl.fromLocalFile(path.resolve())):
                self.say(f"No program here opens {path}", "notice")

        done = Message(f"Exported to {path}", go_on=show, go_on_label="Open")
        self.start("Exporting", work, lambda _: self.message.emit(done))

    def report_failure(self, error: BaseException) -> None:
        if isinstance(error, _CostlyRunError):
            count, go_on = error.args
            text = f"This run must translate {count:,} sentences. Cancelled, it can resume."
            self.message.emit(Message(text, "notice", go_on=go_on))
        elif isinstance(error, DamagedProjectError) and projects.backups_of(error.path):
            restore = partial(self.restore_wanted.emit, error.path)
            self.message.emit(Message(str(error), "error", "", restore, "Restore a backup…"))
        elif isinstance(error, TlsdeskError):
            self.say(str(error), "error")
        else:
            self.surprised.emit(error)
        if isinstance(error, DamagedProjectError) and error.path == self.path:
            self.damaged.emit()

    def open_new(self, name: str) -> bool:
        try:
            path = projects.unused_project_path(preferences.projects_folder(), name)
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
                self._announce(change)
            finally:  # It is saved, even if it cannot be read back, and a dialog may be waiting.
                if then:
                    then(result)

        self.start("Saving", save, done, Lane.EDITS, on_failure=on_failure)

    def rework(
        self,
        title: str,
        work: Callable[[Workspace, Progress], Result],
        outcome: Callable[[Result], str],
    ) -> None:
        """A long job that may change anything, even if it then fails."""

        def done(result: Result) -> None:
            self.read_again()
            self.say(outcome(result))

        def failed(error: BaseException) -> None:
            self.report_failure(error)
            self.read_again()

        self.start(title, work, done, on_failure=failed)

    def _retagged(self, count: int) -> None:
        if count:
            self.refresh()

    def _job_failed(self, job: Job, error: BaseException) -> None:
        self.report_failure(error)
        if job.kind == Kind.IMPORT:
            self.read_again()

    def _job_cancelled(self, job: Job) -> None:
        if job.lane in UNASKED_LANES:
            return
        kept = " The articles that had arrived are kept." if job.kind == Kind.IMPORT else ""
        self.say(f"{job.title} was cancelled.{kept}")
        if kept:
            self.refresh()
