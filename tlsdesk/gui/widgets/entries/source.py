"""Why an entry is there: its article with the sentence lit, its date, and what was done to it."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QStackedWidget

from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.cuts import additions, cut_spans
from tlsdesk.domain.timeline.timelines import Citation, Entry
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import Button, EmptyState, Panel, column, label, row
from tlsdesk.gui.widgets.entries.captions import why_this_date
from tlsdesk.gui.widgets.reader import Reader


class SourcePanel(QStackedWidget):
    def __init__(self, desk: Desk, uncite: Callable[[Citation], None] | None) -> None:
        super().__init__()
        self._desk = desk
        self._can_uncite = uncite is not None
        self._entry: Entry | None = None
        self._offered: list[Citation] = []
        self.reader = Reader(desk)
        self._heading = label(bold=True, wrap=True)
        self.citations = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.citations.setAccessibleName("Citation shown")
        self.citations.activated.connect(self._show_citation)
        self.uncite_button = Button(
            "Remove citation",
            lambda: uncite and uncite(self._offered[self.citations.currentIndex()]),
        )
        self.reason = label(wrap=True)
        self.translation = label(tone="muted", wrap=True)
        self.fault = label(tone="error", wrap=True)
        self.cuts = label(tone="muted", wrap=True)
        self.restore_button = Button("Whole sentence (W)", self._restore)
        self._shortening = Panel(layout=row(self.cuts, self.restore_button, grows=self.cuts))
        top = row(self._heading, self.citations, self.uncite_button, grows=self._heading)
        parts = top, self.reason, self._shortening, self.translation, self.fault
        facts = column(*parts, margin=3 * GAP // 2, spacing=GAP // 2)
        self._uncited = EmptyState()
        self.addWidget(self._uncited)
        self.addWidget(Panel(layout=column(Panel("evidence", facts), self.reader, spacing=0)))

    def show_entry(self, entry: Entry | None, other: Citation | None = None) -> None:
        """`other` is a sentence to look at, which the entry need not cite."""
        offered = list(dict.fromkeys(filter(None, [*(entry.citations if entry else ()), other])))
        if entry == self._entry and other is None and offered:
            return
        self._entry, self._offered = entry, offered
        self.setCurrentIndex(bool(offered))
        if entry is None:
            self._uncited.say("No entry chosen", "Its source will be shown here.")
        elif not offered:
            self._uncited.say("No source", "Cite a sentence from Support, or press C for the best.")
        else:
            self.citations.clear()
            for number, cited in enumerate(offered, 1):
                place = number if cited in entry.citations else "Not cited"
                self.citations.addItem(f"{place} · {language_name(cited.lang)}")
            self.citations.setVisible(len(offered) > 1)
            self.citations.setCurrentIndex(offered.index(other) if other else 0)
            self._show_citation()

    def forget(self) -> None:
        self._entry = None

    def _restore(self) -> None:
        if entry := self._entry:
            self._desk.edit(lambda workspace: workspace.restore_sentences([entry]))

    def _show_citation(self) -> None:
        if (entry := self._entry) is None:
            return
        cited, reader = self._offered[self.citations.currentIndex()], self.reader
        is_own = cited in entry.citations
        line = entry.as_drafted(cited.quote) if is_own else cited.quote
        cuts, added = cut_spans(line, cited.quote), ", ".join(additions(line, cited.quote))
        reader.show_citation(cited, cuts)
        assert reader.article is not None
        self._heading.setText(f"Why {entry.when.spelled('en')}")
        self.uncite_button.setVisible(is_own and self._can_uncite)
        self.reason.setText(why_this_date(entry, cited, reader.article, reader.mentions))
        said = ["The machine cut the struck words."] * bool(cuts) + [f"Added: {added}."] * bool(
            added
        )
        self.cuts.setText(" ".join(said))
        self._shortening.setVisible(bool(said))
        self.restore_button.setVisible(entry.is_shortened)
        self.translation.setText(f"Translated by {entry.translated_by}.")
        self.translation.setVisible(is_own and bool(entry.translated_by))
        self.fault.setText(f"Check this translation: it {entry.fault}.")
        self.fault.setVisible(is_own and bool(entry.fault))
