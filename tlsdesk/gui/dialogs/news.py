"""Review what an import added to each timeline, and export it as an update."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QPlainTextEdit

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.news import KINDS
from tlsdesk.domain.timeline.timelines import Novelty
from tlsdesk.domain.wording import counted, one_line
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.export.dialog import ExportDialog
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.basics import Button, Dialog, Problem, column, label, row
from tlsdesk.gui.widgets.fields import DayField, captioned
from tlsdesk.gui.widgets.tables import RowsView
from tlsdesk.workspace import News, NewsItem, Status

_COLUMNS = {
    "What": "Changed figure",
    "Date": "2011-09-28",
    "Line": "",
    "Evidence": "Killed: at least 146 → 152",
    "Verdict": "Accepted",
}
_ON_ACCEPTING = {
    Novelty.EVENT: "Accepting adds it to the timeline. Rejecting keeps it from coming back.",
    Novelty.FIGURE: "Accepting cites the new figure, and marks the line as disputed.",
    Novelty.SOURCES: "Accepting cites them. Rejecting leaves them out of this update.",
}
_NONE = "No timeline's topic has gained articles since its first ones."
_NONE_SINCE = "No import from that day on has added to a topic that has a timeline."


def _cells(item: NewsItem) -> tuple[str, ...]:
    verdict = item.status.capitalize() * (item.status != Status.PROPOSED)
    return KINDS[item.kind], item.entry.when.iso, item.entry.text, item.summary, verdict


def _evidence(item: NewsItem) -> str:
    is_translated = item.entry.translated_by and not item.entry.edited
    parts = [item.entry.text + " (machine translation)" * bool(is_translated)]
    if item.rival and item.rival.translated_by:
        parts.append(f"Now, in machine translation: {item.rival.text}")
    for a in item.accounts:
        source = (a.outlet, str(a.published or "undated"), language_name(a.citation.lang), a.title)
        parts.append(f"{' · '.join(filter(None, source))}\n“{one_line(a.citation.quote)}”")
    return "\n\n".join(parts)


class NewsDialog(Dialog):
    def __init__(self, desk: Desk, found: Sequence[News]) -> None:
        super().__init__(desk.window, "What is new")
        self._desk, self._found, self._saving = desk, list[News](), list[NewsItem]()
        self.timelines, self.since, self.problem = QComboBox(), DayField(), Problem()
        self.timelines.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.since.setPlaceholderText("the latest")
        self.table = RowsView("Changes")
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.evidence = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.evidence.setAccessibleName("Evidence")
        self.evidence.setFixedHeight(11 * self.fontMetrics().lineSpacing())
        self.advice = label(tone="muted", wrap=True)
        self.accept_button = Button("Accept (A)", partial(self._judge, Status.ACCEPTED))
        self.reject_button = Button("Reject (R)", partial(self._judge, Status.REJECTED))
        self.export_button = Button("Export the update…", self._export, "export", primary=True)
        close = Button("Close", self.reject)
        for button in (self.accept_button, self.reject_button, self.export_button, close):
            button.setAutoDefault(False)
        for key, button in {"A": self.accept_button, "R": self.reject_button}.items():
            QShortcut(QKeySequence(key), self, button.click)
        top = *captioned("Timeline", self.timelines), *captioned("Imports since", self.since)
        judging = self.accept_button, self.reject_button, self.advice
        self.setLayout(
            column(
                *(row(*top, grows=self.timelines), self.problem, self.table, self.evidence),
                row(*judging, close, self.export_button, grows=self.advice),
                margin=2 * GAP,
            )
        )
        self.resize(desk.window.size().boundedTo(self.screen().availableSize()) * 0.9)
        self.timelines.currentIndexChanged.connect(lambda: self._list(0))
        self.table.selectionModel().currentRowChanged.connect(self._show_item)
        self.since.editingFinished.connect(self._ask)
        self.finished.connect(self._end)
        self._show(found)

    def _end(self) -> None:
        """Verdicts that are still being saved then find nothing to show."""
        self._desk.jobs.forget(Lane.NEWS)
        self.since.blockSignals(True)
        self._found = []

    def _ask(self) -> None:
        try:
            since = self.since.day()
        except InputError as error:
            self.problem.say(error)
            return
        self.problem.hide()
        self.advice.setText("Looking…")
        self._desk.jobs.forget(Lane.NEWS)
        self._desk.start(
            "Finding what is new",
            lambda workspace, progress: workspace.news(since=since, progress=progress),
            self._show,
            Lane.NEWS,
            on_failure=self.problem.say,
        )

    def _show(self, found: Sequence[News]) -> None:
        topic = self._desk.topic_name
        self._found = sorted(found, key=lambda news: (not news.items, news.timeline.topic != topic))
        self.timelines.clear()
        self.timelines.addItems(list(map(_caption, self._found)))
        self._list(0)
        self.table.setFocus()

    def _news(self) -> News | None:
        number = self.timelines.currentIndex() if self._found else -1
        return self._found[number] if number >= 0 else None

    def _items(self) -> Sequence[NewsItem]:
        return news.items if (news := self._news()) else ()

    def _item(self) -> NewsItem | None:
        number = self.table.currentIndex().row()
        return self._items()[number] if 0 <= number < len(self._items()) else None

    def _list(self, current: int) -> None:
        items = self._items()
        self.table.show_rows(_COLUMNS, list(map(_cells, items)))
        self.table.selectRow(min(current, len(items) - 1))
        self.export_button.setEnabled(any(item.status != Status.REJECTED for item in items))
        self._show_item()

    def _show_item(self) -> None:
        item = self._item()
        self.evidence.setPlainText(_evidence(item) if item else "")
        self.accept_button.setEnabled(bool(item and item.status != Status.ACCEPTED))
        self.reject_button.setEnabled(bool(item and item.status != Status.REJECTED))
        if item:
            self.advice.setText(_ON_ACCEPTING[item.kind])
        elif self._found:
            self.advice.setText("The new articles add nothing to this timeline.")
        else:
            self.advice.setText(_NONE_SINCE if self.since.text() else _NONE)

    def _judge(self, status: Status) -> None:
        """The list moves on at once. An item takes no second verdict until its first is saved."""
        news, item, place = self._news(), self._item(), self.timelines.currentIndex()
        if not news or not item or item in self._saving:
            return
        number = self.table.currentIndex().row()
        if status == Status.REJECTED and item.kind != Novelty.EVENT:
            self._put(place, item, None)
            return

        def ended(judged: NewsItem | BaseException) -> None:
            self._saving.remove(item)
            if isinstance(judged, BaseException):
                self._desk.report_failure(judged)
            elif self._found[place:] and item in self._found[place].items:
                self._put(place, item, judged)

        self._saving.append(item)
        self.table.selectRow(min(number + 1, len(news.items) - 1))
        self._desk.edit(lambda workspace: workspace.judge_news(news, item, status), ended, ended)

    def _put(self, place: int, item: NewsItem, new: NewsItem | None) -> None:
        items = (new if held is item else held for held in self._found[place].items)
        self._found[place] = replace(self._found[place], items=tuple(filter(None, items)))
        self._list(self.table.currentIndex().row())

    def _export(self) -> None:
        def export(_: None) -> None:
            if news := self._news():
                update = news.as_update()
                ExportDialog(self._desk, update, update.entries).open()

        self._desk.edit(lambda _: None, export)  # After the verdicts that are being saved.


def _caption(news: News) -> str:
    held = news.timeline
    name = f"{held.name or held.kind.capitalize()} in {language_name(held.lang)}"
    return f"{held.topic} · {name}: {news}, from {counted(news.article_count, 'article')}"
