"""The Compare view."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QComboBox, QHeaderView, QSplitter, QTabWidget

from tlsdesk.domain.changes import Change
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline import methods
from tlsdesk.domain.timeline.comparisons import PROFILES, Statistics, Trial
from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.jobs.runner import Kind, Lane
from tlsdesk.gui.views.compare.alignment import AlignmentPane
from tlsdesk.gui.views.compare.choices import Choices
from tlsdesk.gui.views.compare.results import BarChart, ResultsTable
from tlsdesk.gui.widgets.basics import STRETCH, Button, EmptyState, Panel, column, row, stack
from tlsdesk.gui.widgets.fields import captioned, describe_timeline
from tlsdesk.gui.widgets.method_boxes import ratio_box, ratio_of, threshold_box
from tlsdesk.gui.widgets.tables import fill, plain_table
from tlsdesk.workspace import Method, Progress, Workspace
from tlsdesk.workspace.scores import save_trials

_PARTS = {
    "strategy": ("Strategies", ["late-all", "single"]),
    "date_ranker": ("Date rankers", ["learned", "pagerank"]),
    "edge_weight": ("Edges", ["reference"]),
    "candidates": ("Candidates", ["both"]),
    "summarizer": ("Summarizers", ["learned", "textrank"]),
    "encoder": ("Encoders", []),
}
"""Each part of a method: its caption, and what is ticked at first."""
_STATISTICS = [
    "Language",
    "Articles",
    "Dates in sentences",
    "Ground-truth dates",
    "Its period",
    "Sentences a date",
    "Compression ratio",
]


class CompareView(Panel):
    _scored = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__("page")
        self._desk = desk
        self._topic_shown: tuple[Path, str] | None = None
        self._problems: list[str] = []
        self.truths = Choices("Ground truths")
        self.parts = {part: Choices(caption) for part, (caption, _) in _PARTS.items()}
        for part, (_, ticked) in _PARTS.items():
            self.parts[part].offer({name: name for name in methods.CHOICES.get(part, ())}, ticked)
        self.threshold, self.ratio = threshold_box(), ratio_box()
        self.profile = QComboBox()
        self.profile.addItems(PROFILES)
        self.run_button = Button("Compare", self._run, "play-fill", primary=True)
        self.use_button = Button("Use for this topic", self._use, "check")
        self.csv_button = Button("Export CSV…", self._ask_csv, "export")
        self.results, self.chart, self.alignment = ResultsTable(), BarChart(), AlignmentPane(desk)
        self.statistics = plain_table("Corpus statistics", _STATISTICS)
        self.statistics.horizontalHeader().setSectionResizeMode(
            QHeaderView.ResizeMode.ResizeToContents
        )
        self.empty = EmptyState()
        self._upper = stack(self.empty, self.results)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.chart, "Chart")
        self.tabs.addTab(self.alignment, "Beside the ground truth")
        self.tabs.addTab(self.statistics, "Corpus statistics")
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self._upper)
        splitter.addWidget(self.tabs)
        splitter.setSizes([300, 400])
        learning = map(Button.for_action, self._add_actions())
        toolbar = column(
            row(self.truths, *self.parts.values(), STRETCH),
            row(
                *captioned("Threshold", self.threshold),
                *captioned("Compression ratio", self.ratio),
                *captioned("Scoring profile", self.profile),
                STRETCH,
                self.run_button,
            ),
            row(*learning, STRETCH, self.use_button, self.csv_button),
            margin=3 * GAP // 2,
        )
        self.setLayout(column(Panel("toolbar", toolbar), splitter, spacing=0, grows=splitter))

        self._list_encoders()
        self._scored.connect(self._add)
        for choices in (self.truths, *self.parts.values()):
            choices.changed.connect(self._update)
        self.results.itemSelectionChanged.connect(self._show_chosen)
        self.results.doubleClicked.connect(lambda: self.tabs.setCurrentWidget(self.alignment))
        self.results.horizontalHeader().sortIndicatorChanged.connect(self._update)
        self.tabs.currentChanged.connect(self._count)
        desk.models.changed.connect(self._list_encoders)
        desk.changed.connect(self._load)
        desk.edited.connect(self._follow_edit)
        desk.jobs.changed.connect(self._update)

    def _add_actions(self) -> list[QAction]:
        def learn(workspace: Workspace, progress: Progress) -> str:
            return " ".join(["Cross-validated.", *map(str, workspace.learn(progress))])

        def unlearn(workspace: Workspace, _: Progress) -> str:
            workspace.undo_learning()
            return "The last lesson is undone."

        def has_learnt() -> bool:
            return desk.is_open and desk.workspace.has_learnt()

        desk = self._desk
        start = partial(desk.start, "Learning", learn, self._say)
        undo, back = partial(desk.start, "Undoing", unlearn, self._say), "arrow-counter-clockwise"
        add = desk.actions.section("learning", desk.has_articles).add
        return [
            add("learn", "&Learn from my ground truth", start, icon="student"),
            add("unlearn", "&Undo learning", undo, icon=back, when=has_learnt),
        ]

    def _say(self, outcome: str) -> None:
        self._desk.refresh()
        self._desk.say(outcome)

    def showEvent(self, event: QShowEvent) -> None:
        self._desk.models.refresh()

    def _list_encoders(self) -> None:
        choices = self.parts["encoder"]
        choices.offer(
            {name: name for name in (*self._desk.models.stock.encoders, methods.TF_IDF)},
            choices.ticked() or ["builtin"],
        )

    def _follow_edit(self, change: Change) -> None:
        if change & (Change.TIMELINES | Change.ENTRIES):
            self._list_timelines()

    def _list_timelines(self) -> None:
        """Ticks are kept, and one that is new is ticked."""
        topic = self._desk.topic
        truths = {
            str(header.id): describe_timeline(header)
            for header in (self._desk.workspace.timelines(topic.name) if topic else ())
            if header.kind == TimelineKind.GROUND_TRUTH and header.day_count
        }
        unticked = {a.data() for a in self.truths.menu().actions() if not a.isChecked()}
        self.truths.offer(truths, truths.keys() - unticked)
        self.alignment.list_timelines()

    def _load(self) -> None:
        topic = self._desk.topic
        shown = (self._desk.workspace.path, topic.name) if topic else None
        if shown != self._topic_shown:
            self._topic_shown = shown
            self.results.forget()
            self.alignment.forget()
            self.truths.offer({}, ())
        self._list_timelines()
        self._count()

    def _grid(self) -> list[Method]:
        grid, ticked = [], (choices.ticked() for choices in self.parts.values())
        for values in product(*ticked):
            # A part that makes no difference to a run must not repeat it.
            parts: dict[str, Any] = dict(zip(self.parts, values, strict=True))
            if parts["summarizer"] in methods.WORD_SUMMARIZERS:
                del parts["encoder"]
            if parts["date_ranker"] in methods.GRAPH_RANKERS:
                parts["threshold"] = self.threshold.value()
            else:
                del parts["edge_weight"]
            grid.append(Method(**parts))
        return list(dict.fromkeys(grid))

    def _update(self) -> None:
        runs = len(self._grid()) * len(self.truths.ticked())
        is_running = self._desk.jobs.has(Kind.COMPARISON)
        self.run_button.setText(f"Compare {counted(runs, 'run')}")
        self.run_button.setEnabled(runs > 0 and not is_running)
        self.use_button.setEnabled(bool(self.results.selectedItems()))
        self.csv_button.setEnabled(bool(self.results.trials))
        self._upper.setCurrentIndex(bool(self.results.trials))
        self.chart.show_trials(self.results.trials, self.results.sorted_metric())
        if is_running:
            self.empty.say("Comparing…", "Each score appears as its run ends.")
        elif self.truths.menu().actions():
            self.empty.say(
                "Which method suits this topic?",
                "Tick methods above and press Compare. "
                "Each run is given only the ground truth's period and length.",
            )
        else:
            self.empty.say(
                "No ground truth yet",
                "Make or import one in Ground truth, to score methods against it.",
            )

    def _run(self) -> None:
        if (topic := self._desk.topic) is None:
            return
        grid, truths, scored = self._grid(), list(map(int, self.truths.ticked())), self._scored
        ratio, profile = ratio_of(self.ratio), self.profile.currentText()

        def work(workspace: Workspace, progress: Progress) -> None:
            for trial in workspace.compare(
                grid, topic.name, truths=truths, ratio=ratio, profile=profile, progress=progress
            ):
                scored.emit(trial)

        self.results.forget()
        self._problems = []
        self._desk.start("Comparing", work, lambda _: None, kind=Kind.COMPARISON, topic=topic.name)

    def _add(self, trial: Trial) -> None:
        if trial.problem:
            self._problems.append(trial.problem)
            text = f"{counted(len(self._problems), 'run')} cannot be made. {self._problems[0]}."
            self._desk.message.emit(
                Message(text, "notice", "\n".join(dict.fromkeys(self._problems)))
            )
        elif self._desk.topic and trial.truth.topic == self._desk.topic.name:
            self.results.add(trial)
            self._update()

    def _show_chosen(self) -> None:
        trial = self.results.trial_at(self.results.currentRow())
        if trial and self.results.selectedItems():
            self.alignment.drafts.setCurrentIndex(-1)
            self.alignment.show_draft(trial.entries, trial.truth)
        self._update()

    def _use(self) -> None:
        if trial := self.results.trial_at(self.results.currentRow()):
            method, topic = trial.method, trial.truth.topic
            self._desk.start(
                "Saving",
                lambda workspace, _: workspace.set_method(method, topic),
                lambda _: self._say(f"Runs of {topic} now use this method: {method}."),
            )

    def _ask_csv(self) -> None:
        trials = list(self.results.trials)

        def save(path: Path) -> None:
            def work(workspace: Workspace, progress: Progress) -> None:
                workspace.check_target(path)
                save_trials(trials, path)

            self._desk.export_with(work, path)

        file_dialogs.ask_to_save(self, "Export scores", "scores", file_dialogs.TABLES, save)

    def _count(self) -> None:
        if self.tabs.currentWidget() is self.statistics and (topic := self._desk.topic):
            self._desk.start(
                "Counting",
                lambda workspace, _: workspace.statistics(topic.name),
                self._show_statistics,
                Lane.SCORING,
                topic=topic.name,
            )

    def _show_statistics(self, rows: Sequence[Statistics]) -> None:
        names = ("All" if found.lang == "all" else language_name(found.lang) for found in rows)
        fill(self.statistics, [(name, *found[2:]) for name, found in zip(names, rows, strict=True)])
