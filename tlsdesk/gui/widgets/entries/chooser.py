"""Choose among a topic's timelines, and follow the chosen one as it is edited."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from tlsdesk.domain.changes import Change
from tlsdesk.domain.timeline.timelines import TimelineHeader, TimelineKind
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.widgets.fields import describe_timeline

_CHARACTERS = 34


class TimelineChooser(QComboBox):
    loaded = Signal(object)
    """With the chosen timeline as it now stands, or None."""

    def __init__(self, desk: Desk, kind: TimelineKind) -> None:
        super().__init__(placeholderText="None yet", minimumContentsLength=_CHARACTERS)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(f"{kind.capitalize()} shown")
        self._desk, self._kind = desk, kind
        self.headers: list[TimelineHeader] = []
        """Of both kinds."""
        self.activated.connect(lambda: self.load())
        desk.opened.connect(self.clear)
        desk.changed.connect(self.load)
        desk.edited.connect(self._edited)

    def _edited(self, change: Change) -> None:
        if change & (Change.TIMELINES | Change.ENTRIES | Change.CITATIONS):
            self.load()

    def load(self, timeline_id: int | None = None) -> None:
        """By default the one chosen, unless another has appeared, as after an undone deletion."""
        topic, workspace = self._desk.topic, self._desk.workspace
        listed = {self.itemData(row) for row in range(self.count())}
        if topic and topic.name not in (held.name for held in workspace.topics()):
            return  # An edit has just removed or renamed it, and will have this called again.
        is_briefing = self._kind == TimelineKind.BRIEFING
        listing = workspace.briefings if is_briefing else workspace.timelines
        self.headers = listing(topic.name) if topic else []
        own = [header for header in self.headers if header.kind == self._kind]
        appeared = (header.id for header in own if header.id not in listed)
        chosen = timeline_id or next(appeared, self.currentData())
        self.clear()
        for header in own:
            self.addItem(describe_timeline(header), header.id)
        self.setCurrentIndex(max(0, self.findData(chosen)))
        self.setEnabled(bool(own))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0))
        self.loaded.emit(workspace.timeline(self.currentData()) if own else None)
