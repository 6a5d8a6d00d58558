"""The Ground truth view."""

from collections.abc import Sequence
from functools import partial
from itertools import dropwhile

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QMenu

from tlsdesk.domain.timeline.comparisons import METRICS
from tlsdesk.domain.timeline.support import Verdict
from tlsdesk.domain.timeline.timelines import Citation, Entry, Status, Timeline, TimelineKind
from tlsdesk.gui.actions.timelines import add_timeline_actions
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.views.truth.sources import TruthSources
from tlsdesk.gui.views.truth.warnings import warnings_for
from tlsdesk.gui.widgets.basics import Button, EmptyState, Panel, column, label, row, stack
from tlsdesk.gui.widgets.entries.captions import source_of, verdict_of
from tlsdesk.gui.widgets.entries.cards import Card
from tlsdesk.gui.widgets.entries.chooser import TimelineChooser
from tlsdesk.gui.widgets.entries.evidence import quoting
from tlsdesk.gui.widgets.entries.pane import EntryPane
from tlsdesk.gui.widgets.reader import Reader

_SHOWN_METRICS = ("date_f1", "align_r1", "align_r2")


class TruthView(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, actions = desk, desk.actions
        self.chooser = TimelineChooser(desk, TimelineKind.GROUND_TRUTH)
        self._sources = TruthSources(desk, self, self.chooser)
        self.only_warned = QCheckBox("Warnings")
        self.score = label(tone="muted", wrap=True)
        self._score_bar = Panel("toolbar", row(self.score, margin=GAP))
        self.pane = EntryPane(desk, "truth", self._narrow, can_uncite=True)
        ways_to_start = self._add_truth_actions()
        self._add_entry_actions()
        self.pane.show_buttons(
            add_entry="Add",
            edit="Edit",
            tag="Tag",
            cite="Cite",
            merge="Merge",
            delete_entry="Delete",
        )
        self.list = self.pane.list
        self.support = self.pane.add_tab("Support", self._support_cards)
        self.missing = self.pane.add_tab("Missing days", self._missing_cards)
        self.empty = EmptyState(
            Button.for_action(actions["new_truth"], "Start an empty one…", primary=True),
            Button.for_action(actions["paste_truth"]),
            Button.for_action(actions["import_truth"], "Import a file…"),
        )
        more = Button("New", icon="plus")
        more.setMenu(QMenu(more))
        more.menu().addActions(ways_to_start)
        toolbar = row(
            self.chooser,
            more,
            self.pane.filters.fields,
            self.only_warned,
            Button.for_action(actions["score"], "Score"),
            Button.for_action(actions["export"], "Export…"),
            margin=GAP,
            grows=self.chooser,
        )
        content = column(
            Panel("toolbar", toolbar), self._score_bar, self.pane, spacing=0, grows=self.pane
        )
        self._pages = stack(self.empty, Panel(layout=content))
        self.setLayout(column(self._pages))

        self.only_warned.toggled.connect(self.pane.refill)
        self.pane.conditions = lambda: ["With warnings"] * self.only_warned.isChecked()
        self.pane.filters.cleared.connect(lambda: self.only_warned.setChecked(False))
        self.chooser.activated.connect(self.pane.editing.save)
        self.chooser.loaded.connect(self._show)
        desk.truth_wanted.connect(self._turn_to)

    def _add_truth_actions(self) -> list[QAction]:
        def translate() -> None:
            if self.timeline:
                sources.translate(self.timeline)

        def paste() -> None:
            sources.paste(self.timeline)

        desk, pane, sources = self._desk, self.pane, self._sources
        add_timeline_actions(desk, pane, self)
        add = desk.actions.section("truths", lambda: desk.topic, view=self).add
        return [
            add("new_truth", "&New ground truth…", sources.new, icon="plus"),
            add("paste_truth", "&Paste a chronology…", paste, "Ctrl+Shift+V", "clipboard"),
            add("import_truth", "&Import a ground truth…", sources.import_files, icon="files"),
            add(
                "translate_truth", "&Translate this ground truth…", translate, when=pane.has_chosen
            ),
        ]

    def _add_entry_actions(self) -> None:
        desk, pane, section = self._desk, self.pane, self._desk.actions.section
        add = section("truths", pane.is_reading, keys_in=pane).add
        add("score", "&Score the method against this ground truth", self._score, "S", "target")
        add = section("entries", lambda: desk.topic).add
        add("add_selection", "Add the selection to the &ground truth", self._quote, "Ctrl+T")
        add = section("entries", pane.has_chosen, keys_in=pane).add
        add("cite", "&Cite the closest sentence", self._cite_best, "C")
        add("merge", "&Merge entries", self._merge, "M")
        add("delete_entry", "De&lete", self._delete, "Del")

    @property
    def timeline(self) -> Timeline | None:
        return self.pane.timeline

    def _turn_to(self, truth_id: int) -> None:
        self.chooser.load(truth_id)
        self._desk.actions["truth"].trigger()

    def _show(self, truth: Timeline | None) -> None:
        is_another = (truth and truth.id) != (self.timeline and self.timeline.id)
        self._pages.setCurrentIndex(truth is not None)
        self._score_bar.hide()
        if self._desk.topic:
            advice = "Accept a draft's entries in Timeline and press G there, or start one here."
            self.empty.say("No ground truth yet", advice, with_buttons=True)
        else:
            self.empty.say("No topic yet", "Drop folders of articles on this window to begin.")
        self.pane.show_timeline(truth)
        if is_another and truth and self.isVisible() and not self.chooser.hasFocus():
            self.pane.take_focus()

    def _narrow(self, truth: Timeline) -> Sequence[Entry]:
        warnings = warnings_for(truth.entries, self.list.entries.reporting)
        self.list.entries.warnings = warnings
        self.only_warned.setText(f"Warnings ({len(warnings):,})")
        if truth.entries:
            self.pane.empty.say("No warnings", "Untick Warnings to see every entry.")
        else:
            self.pane.empty.say("No entries yet", "Press I to add one, or look in Missing days.")
        return [e for e in truth.entries if e.id in warnings or not self.only_warned.isChecked()]

    def _quote(self) -> None:
        """Opens the editor on the selection, in the ground truth shown or else in a new one."""
        readers = (each for each in self.window().findChildren(Reader) if each.isVisible())
        cited, topic = next(map(Reader.citation, readers), None), self._desk.topic
        if cited is None or topic is None:
            self._desk.say("Select a passage in an article's original text first.")
            return
        self._desk.actions["truth"].trigger()
        lang = self.timeline.lang if self.timeline else cited.lang
        if self.timeline is None:
            self._desk.edit(lambda workspace: workspace.create_ground_truth(lang, topic.name))
        self._desk.edit(
            lambda workspace: workspace.entry_from(cited, lang),
            lambda new: self.pane.add(new, self._sources.typical_day()),
        )

    def _merge(self) -> None:
        """One entry alone is merged with the next that stands, whether or not that is listed."""
        chosen = self.pane.chosen()
        if len(chosen) == 1 and self.timeline:
            later = dropwhile(lambda entry: entry.id != chosen[0].id, self.timeline.entries)
            chosen += [e for e in list(later)[1:] if e.status != Status.REJECTED][:1]
        self._desk.edit(lambda w: w.merge_entries(chosen), lambda _: self.pane.select(chosen[0].id))

    def _delete(self) -> None:
        chosen = self.pane.chosen()
        self._desk.edit(lambda workspace: workspace.delete_entries(chosen))

    def _cite(self, entry: Entry, cited: Citation) -> None:
        self._desk.edit(lambda workspace: workspace.cite(entry, cited))

    def _cite_best(self) -> None:
        """Only real support. For anything less, the tab says what there is."""
        entry = self.pane.current()
        found = entry and self.list.entries.reporting.get(entry.id)
        if entry and found and (new := [c for c in found.support if c not in entry.citations]):
            self._cite(entry, new[0])
            self.pane.read(new[0])
        else:
            self.pane.tabs.setCurrentWidget(self.support)

    def _support_cards(self, entry: Entry | None) -> tuple[str, list[Card]]:
        if entry is None or (found := self.list.entries.reporting.get(entry.id)) is None:
            return "Reading those days' articles…" if entry else "Choose an entry.", []
        citations = [account.citation for account in found.evidence]
        articles = self._desk.workspace.article_headers([cited.article_id for cited in citations])
        shown, cards = self.pane.evidence.translated(map(quoting, citations)), []
        for cited, sentence in zip(citations, shown, strict=True):
            caption = source_of(articles[cited.article_id])
            card = Card(caption, sentence, {"Read": partial(self.pane.read, cited)})
            if cited in entry.citations:
                card = card._replace(caption=f"Cited · {caption}")
            elif found.verdict != Verdict.CONTRADICTED:
                card = card._replace(
                    buttons={"Cite": partial(self._cite, entry, cited)} | card.buttons
                )
            cards.append(card)
        return f"{verdict_of(found)}.", cards

    def _missing_cards(self, _: Entry | None) -> tuple[str, list[Card]]:
        truth, topic = self.timeline, self._desk.topic
        if truth is None or topic is None or not topic.article_count:
            return "The topic has no articles to suggest days from.", []
        if (important := self.pane.evidence.important_days()) is None:
            return "Ranking the days…", []
        # A month or a year does not stand for each of its days.
        spans = [(e.day, e.when.last_day) for e in truth.entries if e.precision == "day"]
        missing = [e for e in important if not any(a <= e.day <= b for a, b in spans)]
        cards = [
            Card(
                entry.when.spelled("en"),
                shown,
                {
                    "Add": partial(self._add_missing, truth, entry),
                    "Read": partial(self.pane.read, entry.citations[0], entry),
                },
            )
            for entry, shown in zip(missing, self.pane.evidence.translated(missing), strict=True)
        ]
        if cards:
            return "Days that the articles dwell on and this lacks, the weightiest first.", cards
        return "It has every day that a draft would hold.", []

    def _add_missing(self, truth: Timeline, entry: Entry) -> None:
        self._desk.edit(
            lambda w: w.add_entries(truth.id, w.translated([entry], truth.lang))[0],
            self.pane.select,
        )

    def _score(self) -> None:
        if (truth := self.timeline) is None:
            return

        def done(scores: dict[str, float]) -> None:
            figures = ", ".join(f"{METRICS[name]} {scores[name]:.3f}" for name in _SHOWN_METRICS)
            self.score.setText(
                f"A fresh draft of this period and length, without your edits, scores {figures}."
            )
            self._score_bar.setVisible(self.timeline == truth)

        self._desk.start(
            "Scoring",
            lambda workspace, progress: workspace.score(truth, progress=progress),
            done,
            Lane.SCORING,
            topic=truth.topic,
        )
