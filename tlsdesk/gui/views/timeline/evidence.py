"""Why an entry is there: its article with the sentence lit, its date, and its translation."""

from collections.abc import Sequence

from PySide6.QtWidgets import QStackedWidget

from tlsdesk.domain.articles import HEADING_GAP, Article, Mention
from tlsdesk.domain.languages import format_day
from tlsdesk.domain.timelines import Citation, Entry
from tlsdesk.gui.desk import Desk
from tlsdesk.gui.reader import Reader
from tlsdesk.gui.theme import GAP
from tlsdesk.gui.widgets import EmptyState, Panel, column, label
from tlsdesk.workspace import Workspace


def why_this_date(
    entry: Entry, cited: Citation, article: Article, mentions: Sequence[Mention]
) -> str:
    naming = [mention for mention in mentions if mention.story_day == entry.day]
    for mention in naming:
        if cited.start <= mention.start < cited.end:
            return f"The sentence says {mention.explanation}."
    for mention in naming:
        if 0 <= cited.start - mention.end <= HEADING_GAP:
            return f"The sentence is headed {mention.explanation}."
    if naming:
        return f"The sentence names no day. Its article says {naming[0].explanation}."
    if article.published == entry.day:
        return "The sentence names no day. Its article was published on this one."
    return "The date rules have changed since this draft, and no longer find this day here."


class EvidencePanel(QStackedWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.reader = Reader(desk)
        self._heading = label(bold=True)
        self.reason = label(wrap=True)
        self.translation = label(tone="muted", wrap=True)
        self.fault = label(tone="error", wrap=True)
        facts = column(
            self._heading,
            self.reason,
            self.translation,
            self.fault,
            margin=2 * GAP,
            spacing=GAP // 2,
        )
        uncited = EmptyState()
        uncited.say("No source", "This entry cites no article.")
        self.addWidget(uncited)
        self.addWidget(Panel(layout=column(Panel("evidence", facts), self.reader, spacing=0)))

    def show_entry(self, entry: Entry, workspace: Workspace) -> None:
        self.setCurrentIndex(bool(entry.citations))
        if not entry.citations:
            return
        cited = entry.citations[0]
        article, mentions = (
            workspace.article(cited.article_id),
            workspace.mentions(cited.article_id),
        )
        self._heading.setText(f"Why {format_day(entry.day, 'en')}")
        self.reason.setText(why_this_date(entry, cited, article, mentions))
        self.translation.setText(f"Translated by {entry.translated_by}. The original is lit below.")
        self.translation.setVisible(bool(entry.translated_by))
        self.fault.setText(f"Check this translation: it {entry.fault}.")
        self.fault.setVisible(bool(entry.fault))
        self.reader.show_citation(cited)
