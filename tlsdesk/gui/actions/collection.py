"""Collect from the web, see its log, and work offline."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication

from tlsdesk.domain.corpus.collections import CollectPlan, CollectReport, CollectRequest
from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs.collection.dialog import GDELT, GOOGLE, REPEAT, CollectDialog
from tlsdesk.gui.dialogs.collection.log import LogDialog
from tlsdesk.gui.jobs.runner import Job, Lane
from tlsdesk.workspace import Workspace
from tlsdesk.workspace.web import is_offline, set_offline


def _typed(request: CollectRequest) -> str:
    keywords = request.search.keywords.values() if request.search else ()
    return "\n".join([*map(", ".join, keywords), *request.feeds, *request.urls])


class CollectionActions:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._is_just_opened = False
        add = desk.actions.section("collection").add
        add("collect", "&Collect from the web…", lambda: self._ask(GOOGLE), "Ctrl+L", "globe")
        add(
            "repeat",
            "Repeat the last collection…",
            lambda: self._ask(REPEAT),
            when=lambda: desk.topic,
        )
        add("collection_log", "Collection &log", self._show_log, when=lambda: desk.topic)
        add("offline", "&Work offline", self._switch_offline, is_ticked=is_offline)
        desk.opened.connect(self._note_opening)
        desk.changed.connect(self._offer_to_resume)
        desk.jobs.failed.connect(self._show_what_arrived)
        desk.jobs.cancelled.connect(self._say_stopped)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        # The command line, or another window, may have turned the switch meanwhile.
        application.applicationStateChanged.connect(desk.actions.refresh)

    def _ask(self, source: str) -> None:
        desk = self._desk
        CollectDialog(desk.window, desk, self._collect, self.resume, self._repeat, source).open()

    def _show_log(self) -> None:
        if topic := self._desk.topic:
            LogDialog(self._desk.window, self._desk, topic.name, self.resume, self._look_up).show()

    def _switch_offline(self) -> None:
        try:
            set_offline(self._desk.actions["offline"].isChecked())
        except TlsdeskError as error:
            self._desk.report_failure(error)

    def resume(self, topic: str) -> None:
        self._start(topic, lambda w, progress: w.resume_collection(topic, progress=progress))

    def _repeat(self, topic: str) -> None:
        self._start(topic, lambda w, progress: w.repeat_collection(topic, progress=progress))

    def _look_up(self, topic: str) -> None:
        request = CollectRequest(wayback=True)
        self._start(topic, lambda w, progress: w.collect(request, topic, progress=progress))

    def _collect(self, plan: CollectPlan) -> None:
        name = "".join(c if c.isalnum() else " " for c in plan.topic[:60]).strip()
        if self._desk.is_open or self._desk.open_new(name):
            self._desk.typed.append(_typed(plan.request))
            self._start(
                plan.topic,
                lambda w, progress: w.collect(plan.request, plan.topic, progress=progress),
            )

    def _start(self, topic: str, work: Callable[[Workspace, Progress], CollectReport]) -> None:
        self._desk.start(
            "Collecting", work, self._report, Lane.COLLECTING, uses_network=True, topic=topic
        )

    def _report(self, report: CollectReport) -> None:
        self._desk.refresh(report.topic)
        left = f" {counted(report.resumable, 'item')} can be tried again." * bool(report.resumable)
        self._desk.message.emit(
            Message(
                f"{report}.{left}",
                "notice" if report.has_failures or report.undated else "info",
                go_on=partial(self._ask, GDELT) if report.needs_consent else self._show_log,
                go_on_label="Search GDELT…" if report.needs_consent else "Show the log",
            )
        )

    def _show_what_arrived(self, job: Job) -> None:
        if job.lane == Lane.COLLECTING:
            self._desk.refresh()

    def _say_stopped(self, job: Job) -> None:
        if job.lane == Lane.COLLECTING:
            self._desk.refresh()
            self._mention_queue("was cancelled. What had arrived is kept.")

    def _note_opening(self) -> None:
        self._is_just_opened = True

    def _offer_to_resume(self) -> None:
        if self._is_just_opened and not is_offline():
            self._mention_queue("is unfinished.")
        self._is_just_opened = False

    def _mention_queue(self, state: str) -> None:
        for topic in sorted(self._desk.topics, key=lambda topic: topic != self._desk.topic):
            if self._desk.workspace.collection_was_interrupted(topic.name):
                left = self._desk.workspace.unfinished_collection(topic.name)
                text = f"Collecting for {topic.name} {state} {counted(left, 'item')} left."
                resume = partial(self.resume, topic.name)
                self._desk.message.emit(Message(text, "notice", go_on=resume, go_on_label="Resume"))
                return
