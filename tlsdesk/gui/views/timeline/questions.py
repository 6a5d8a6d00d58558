"""Start a run: of the timeline shown, about a question, or of a stretch of the chart."""

from dataclasses import replace
from datetime import date

from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.timelines import MAX_DATES, MAX_SENTENCES, RunSettings, TimelineKind
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.jobs.runner import Kind
from tlsdesk.gui.views.timeline.run_bar import RunBar
from tlsdesk.gui.widgets.chart import CoverageChart
from tlsdesk.gui.widgets.entries.captions import short_date
from tlsdesk.gui.widgets.entries.pane import EntryPane

_FEWEST_DATES = 10


def period_name(first: date, last: date) -> str:
    return " to ".join(dict.fromkeys(short_date(EntryDate(day)) for day in (first, last)))


class Questions:
    def __init__(self, desk: Desk, bar: RunBar, pane: EntryPane, chart: CoverageChart) -> None:
        self._desk, self._bar, self._pane, self._chart = desk, bar, pane, chart
        add = desk.actions.section("drafting", desk.has_articles).add
        add("ask", "A timeline a&bout…", self._begin, "Ctrl+B")
        add("more_detail", "&More detail here", self._detail, "Ctrl+M", when=self._can_detail)
        desk.question_asked.connect(self._ask)

    def _begin(self) -> None:
        self._desk.actions["timeline"].trigger()
        self._bar.about.setFocus()
        self._bar.about.selectAll()

    def _ask(self, about: str) -> None:
        self._bar.about.setText(about)
        self.run()

    def _settings(self) -> RunSettings | None:
        self._desk.say("")
        self._desk.actions["timeline"].trigger()
        return self._bar.settings() if self._desk.topic and self._pane.editing.save() else None

    def run(self) -> None:
        if (settings := self._settings()) is None:
            return
        shown = self._pane.timeline
        if shown and shown.settings and shown.settings.about == settings.about:
            self._desk.draft(settings, shown.topic, shown.name)
            return
        name, own = self._timeline_about(settings)
        if shown and shown.settings:
            # What the fields only repeat of the timeline shown says nothing of another.
            parts = ("start", "end", "dates", "sentences", "ratio")
            repeated = (p for p in parts if getattr(settings, p) == getattr(shown.settings, p))
            taken = {part: getattr(own, part) for part in repeated}
            if len(taken) == len(parts) or own == RunSettings(own.target):  # Else they may clash.
                settings = replace(settings, **taken)
        self._desk.draft(settings, self._desk.topic_name, name)

    def _timeline_about(self, settings: RunSettings) -> tuple[str, RunSettings]:
        """The name and settings of the one that already asks this, or of a new one."""
        workspace, about = self._desk.workspace, settings.about.casefold()
        for header in workspace.timelines(self._desk.topic_name, earlier_runs=False):
            is_alike = (header.kind, header.lang) == (TimelineKind.DRAFT, settings.target)
            own = workspace.timeline(header.id).settings if is_alike else None
            is_renamed = own and about and own.about.casefold() == about and not own.start
            if own and (is_renamed or header.name.casefold() == about):
                return header.name, own
        return settings.about, RunSettings(settings.target)

    def _can_detail(self) -> bool:
        return bool(self._pane.timeline and self._chart.period()) and not self._desk.jobs.has(
            Kind.DRAFT
        )

    def _detail(self) -> None:
        """Half as many dates again as the stretch has now, and another line for each."""
        shown, period = self._pane.timeline, self._chart.period()
        if not (shown and shown.settings and period and (settings := self._settings())):
            return
        first, last = period
        held = len({entry.day for entry in shown.entries if first <= entry.day <= last})
        days, about = (last - first).days + 1, shown.settings.about
        detailed = replace(
            settings,
            about=about,
            start=first,
            end=last,
            ratio=None,
            dates=min(days, MAX_DATES, max(_FEWEST_DATES, 3 * held // 2)),
            sentences=min(MAX_SENTENCES, shown.settings.sentences + 1),
        )
        name = ", ".join(filter(None, [about[:60], period_name(first, last)]))
        self._desk.draft(detailed, shown.topic, name)
