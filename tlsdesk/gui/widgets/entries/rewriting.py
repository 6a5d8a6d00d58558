"""The language model's proposal for an entry, in a tab beside it with its evidence."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject

from tlsdesk.domain.changes import Change
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.language_model import LanguageModelDialog
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.entries.captions import source_of
from tlsdesk.gui.widgets.entries.cards import Card, Cards
from tlsdesk.gui.widgets.entries.evidence import quoting
from tlsdesk.gui.widgets.entries.pane import EntryPane
from tlsdesk.workspace import Entry, Progress, Rewrite, Timeline, Workspace, models

_CAUTION = "A proposal. Its names, figures, dates and negations were checked, but not its sense."


class Rewriting(QObject):
    def __init__(self, desk: Desk, pane: EntryPane) -> None:
        super().__init__(pane)
        self._desk, self._pane = desk, pane
        self._proposals: dict[int, Rewrite] = {}
        self.cards: Cards | None = None
        desk.opened.connect(self._forget)
        desk.edited.connect(self._edited)

    def _forget(self) -> None:
        self._proposals = {}

    def _edited(self, change: Change) -> None:
        if change & Change.CORPUS:  # Its evidence may be corrected or erased.
            self._forget()

    def start(self, entries: Sequence[Entry]) -> None:
        if (server := models.language_model()) is None:
            LanguageModelDialog(self._desk).open()
        elif timeline := self._pane.timeline:
            self.cards = self.cards or self._pane.add_tab("Rewrite", self._cards)
            self._pane.tabs.show()
            self._pane.tabs.setCurrentWidget(self.cards)
            self._ask(timeline, entries, is_remote=not server.is_local)
            self._pane.refill()

    def _ask(self, timeline: Timeline, entries: Sequence[Entry], *, is_remote: bool) -> None:
        """One at a time, so that the first can be read while the rest are written."""
        proposals = self._proposals

        def work(workspace: Workspace, progress: Progress) -> list[Rewrite]:
            return workspace.rewrite(timeline, entries[:1], progress=progress)

        def done(found: list[Rewrite]) -> None:
            proposals.update({each.entry.id: each for each in found})
            self._ask(timeline, entries[1:], is_remote=is_remote)
            self._pane.refill()

        def failed(error: BaseException) -> None:
            self._desk.report_failure(error)
            self._pane.refill()

        if entries:
            self._desk.start(
                "Rewriting", work, done, Lane.REWRITING, uses_network=is_remote, on_failure=failed
            )

    def _cards(self, entry: Entry | None) -> tuple[str, list[Card]]:
        if entry is None:
            return "Choose an entry.", []
        proposal = self._proposals.get(entry.id)
        if proposal is None or proposal.entry.text != entry.text:
            is_busy = self._desk.jobs.has(Lane.REWRITING)
            return "The model is writing…" if is_busy else "Press Y for a proposal.", []
        cards, heading = [], f"The proposal is withheld: it {proposal.withheld}."
        if proposal.text:
            line, heading = Entry(entry.day, proposal.text, proposal.lang), _CAUTION
            caption = f"Machine-written by {proposal.written_by}"
            cards.append(Card(caption, line, {"Take it": partial(self._take, proposal)}))
        headers = self._desk.workspace.article_headers([c.article_id for c in proposal.evidence])
        shown = self._pane.evidence.translated(map(quoting, proposal.evidence))
        for cited, sentence in zip(proposal.evidence, shown, strict=True):
            caption = f"Evidence: {source_of(headers[cited.article_id])}"
            cards.append(Card(caption, sentence, {"Read": partial(self._pane.read, cited)}))
        return heading, cards

    def _take(self, proposal: Rewrite) -> None:
        self._desk.edit(lambda workspace: workspace.take_rewrite(proposal))
        self._pane.take_focus()
        self._pane.move_on()
