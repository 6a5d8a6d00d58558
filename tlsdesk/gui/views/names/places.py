"""The map's tab: whose places, and of which period."""

from PySide6.QtWidgets import QComboBox

from tlsdesk.domain.drawings import Place
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.queries import Query
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.views.names.map import KEYS, MapView
from tlsdesk.gui.widgets.basics import Panel, Problem, column, label, row
from tlsdesk.gui.widgets.fields import BoundField, captioned, describe_timeline
from tlsdesk.workspace import Name, Workspace

_BOX_CHARACTERS = 14


class PlacePane(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__("page")
        self._desk = desk
        self._is_stale = True
        self._topic_id: int | None = None
        self.source = QComboBox(minimumContentsLength=_BOX_CHARACTERS)
        self.source.setAccessibleName("Places of")
        self.source.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.start, self.end, self.problem = BoundField(), BoundField(is_end=True), Problem()
        self.map, self.caption = MapView(desk), label(tone="muted", wrap=True)
        self.caption.setMargin(GAP)
        self._query = Query(desk, "Counting", Lane.MENTIONS, self.problem.say)
        period = (*captioned("From", self.start), *captioned("to", self.end))
        tools = column(row(self.source, *period, grows=self.source), self.problem, margin=GAP)
        self.setLayout(column(tools, self.map, self.caption, spacing=0, grows=self.map))
        for asked in (self.source.activated, self.start.editingFinished, self.end.editingFinished):
            asked.connect(self._count)
        for outdated in (desk.names.updated, desk.edited, desk.changed):
            outdated.connect(self._outdate)
        desk.opened.connect(self._forget)
        self.map.clicked.connect(desk.names.filter_by)
        self.map.drawn.connect(self._explain)

    def show_name(self, name: Name | None) -> None:
        self.map.ring(name)
        if self._is_stale:
            self._load()

    def _forget(self) -> None:
        self._topic_id = None

    def _outdate(self) -> None:
        self._is_stale = True
        if self.isVisible():
            self._load()

    def _load(self) -> None:
        self._is_stale, topic, chosen = False, self._desk.topic, self.source.currentData()
        if (topic and topic.id) != self._topic_id:
            self._topic_id, chosen = topic.id if topic else None, None
            self.start.clear()
            self.end.clear()
            self.map.show_places([])
            self.map.turn_to(None)
        self.source.clear()
        self.source.addItem("The topic's articles")
        for header in (
            self._desk.workspace.timelines(topic.name, earlier_runs=False) if topic else ()
        ):
            self.source.addItem(describe_timeline(header), header.id)
        self.source.setCurrentIndex(max(0, self.source.findData(chosen)))
        self._count()

    def _count(self) -> None:
        topic, timeline_id = self._desk.topic_name, self.source.currentData()
        try:
            start, end = self.start.day(), self.end.day()
        except InputError as error:
            self.problem.say(error)
            return

        def count(w: Workspace) -> list[Place]:
            of = w.timeline(timeline_id) if timeline_id else topic
            return w.places(of, start=start, end=end, as_stored=True)

        self.problem.hide()
        if topic:
            self._query.ask(count, self.map.show_places)

    def _explain(self) -> None:
        drawn, noun = self.map.map, "entries" if self.source.currentData() else "articles"
        if drawn and (drawn.dots or drawn.beyond):
            beyond = f" Outside the map: {counted(len(drawn.beyond), 'place')}." * bool(
                drawn.beyond
            )
            self.caption.setText(
                f"Numbers count {noun}. Click a place to filter by it.{beyond} {KEYS}"
            )
        else:
            self.caption.setText(f"No place was located in these {noun}. Try a longer period.")
