"""Choose among a topic's timelines, and follow the chosen one as it is edited."""

from itertools import chain

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QMenu

from tlsdesk.domain.changes import Change
from tlsdesk.domain.timeline.timelines import TimelineHeader, TimelineKind, latest_runs
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.widgets.basics import local_time
from tlsdesk.gui.widgets.fields import describe_timeline

_CHARACTERS = 14


class TimelineChooser(QComboBox):
    """It lists each timeline once. `history` offers the chosen one's earlier runs."""

    loaded = Signal(object)
    """With the chosen timeline as it now stands, or None."""

    def __init__(self, desk: Desk, kind: TimelineKind) -> None:
        super().__init__(placeholderText="None yet", minimumContentsLength=_CHARACTERS)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(f"{kind.capitalize()} shown")
        self._desk, self._kind = desk, kind
        self.headers: list[TimelineHeader] = []
        """Of every kind, and with earlier runs."""
        self._shown: TimelineHeader | None = None
        self.history = QMenu(self)
        self.history.triggered.connect(lambda action: self.load(action.data()))
        self.activated.connect(lambda: self.load(self.currentData()))
        desk.opened.connect(self._forget)
        desk.changed.connect(self.load)
        desk.edited.connect(self._edited)

    def _forget(self) -> None:
        self.headers, self._shown = [], None

    def shows_an_earlier_run(self) -> bool:
        return self._shown is not None and self._shown.id != self.currentData()

    def _edited(self, change: Change) -> None:
        is_loaded = change == Change.EVERYTHING  # `changed` has just come.
        if change & (Change.TIMELINES | Change.ENTRIES | Change.CITATIONS) and not is_loaded:
            self.load()

    def load(self, timeline_id: int | None = None) -> None:
        """By default the one chosen, unless another has appeared, as after an undone deletion."""
        topic, workspace = self._desk.topic, self._desk.workspace
        if topic and topic.name not in (held.name for held in workspace.topics()):
            return  # An edit has just removed or renamed it, and will have this called again.
        known, before = {header.id for header in self.headers}, self._shown
        is_briefing = self._kind == TimelineKind.BRIEFING
        listing = workspace.briefings if is_briefing else workspace.timelines
        self.headers = listing(topic.name) if topic else []
        own = [header for header in self.headers if header.kind == self._kind]
        preferred = chain(
            (header for header in own if header.id == timeline_id),
            (header for header in own if header.id not in known),
            (header for header in own if before and header.id == before.id),
            (header for header in own if before and header.is_run_with(before)),
        )
        shown = self._shown = next(chain(preferred, own), None)
        self.clear()
        for header in sorted(latest_runs(own), key=lambda h: h.name.casefold()):
            self.addItem(describe_timeline(header), header.id)
            if shown and header.is_run_with(shown):
                self.setCurrentIndex(self.count() - 1)
        self._list_runs([header for header in own if shown and header.is_run_with(shown)])
        self.setEnabled(bool(own))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0))
        self.loaded.emit(shown and workspace.timeline(shown.id))

    def _list_runs(self, runs: list[TimelineHeader]) -> None:
        for old in self.history.actions():
            self.history.removeAction(old)
            old.deleteLater()  # Later, since it may be the cause of this.
        for run in runs:
            parts = [local_time(run.created), counted(run.day_count, "date")]
            action = self.history.addAction(" · ".join(parts + ["latest"] * (run is runs[0])))
            action.setData(run.id)
            action.setCheckable(True)
            action.setChecked(run is self._shown)
