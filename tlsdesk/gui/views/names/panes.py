"""A name's mentions over time, its sentences, and the names that appear with it."""

from datetime import date

from PySide6.QtWidgets import QHeaderView

from tlsdesk.domain.languages import format_day, language_name
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.queries import Query
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.views.names.table import NameList, Rows
from tlsdesk.gui.widgets.basics import EmptyState, Panel, column, label, stack
from tlsdesk.gui.widgets.chart import CoverageChart
from tlsdesk.gui.widgets.row_table import RowTable
from tlsdesk.gui.widgets.snippets import SnippetDelegate
from tlsdesk.gui.widgets.tables import TextRows
from tlsdesk.workspace import ArticleFilter, Name, NameSentence, Snippet, Workspace

_MOST_SENTENCES, _MOST_SPELLINGS, _MOST_COMPANIONS = 100, 8, 60
_LEAD, _LINES = 100, 3


def companions(workspace: Workspace, name: Name, topic: str) -> Rows:
    graph = workspace.name_network(topic, around=name, limit=_MOST_COMPANIONS, as_stored=True)
    shared = (
        (graph.nodes[other]["name"], edge["weight"]) for other, edge in graph[name.id].items()
    )
    return sorted(shared, key=lambda row: -row[1])


def _snippet(sentence: NameSentence) -> Snippet:
    """From near enough to the name for it to be seen."""
    text = "".join(" " if letter.isspace() else letter for letter in sentence.text[:2000])
    cut = max(0, text.rfind(" ", 0, max(0, sentence.marks[0][0] - _LEAD)))
    shift = cut - bool(cut)
    return Snippet(
        "…" * bool(cut) + text[cut:], [(a - shift, b - shift) for a, b in sentence.marks]
    )


class MentionPane(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__("page")
        self._desk = desk
        self._name: Name | None = None
        self.sentences: list[NameSentence] = []
        self._counting, self._reading = (
            Query(desk, "Reading mentions", Lane.MENTIONS, lambda _: None) for _ in range(2)
        )
        self.heading = label(scale=1.3, bold=True, wrap=True)
        self.facts, self.spellings, self.caption = (
            label(tone="muted", wrap=True) for _ in range(3)
        )
        self.chart, self._texts = CoverageChart("mention"), TextRows(self)
        self.table = RowTable("Sentences", self._texts)
        self.table.setShowGrid(True)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        delegate = SnippetDelegate(self.table, lambda row: _snippet(self.sentences[row]), "text")
        delegate.make_room(_LINES)
        self.table.setItemDelegate(delegate)
        self.caption.setMargin(GAP)
        top = column(self.heading, self.facts, self.spellings, margin=2 * GAP, spacing=GAP // 2)
        self._page = Panel(
            layout=column(top, self.chart, self.caption, self.table, spacing=0, grows=self.table)
        )
        empty = EmptyState()
        empty.say("No name chosen", "Its mentions will be shown here.")
        self._pages = stack(empty, self._page)
        self.setLayout(column(self._pages))
        self.chart.zoomed.connect(self._read)
        self.chart.day_clicked.connect(self._read)
        self.table.activated.connect(self._open)

    def show_name(self, name: Name | None) -> None:
        is_another = not (name and self._name and name.id == self._name.id)
        self._name = name
        self._pages.setCurrentIndex(name is not None)
        if name is None:
            self._counting.forget()
            self._reading.forget()
            return
        is_unlocated = name.kind == "place" and name.lat is None
        facts = [name.kind.capitalize(), counted(name.mention_count, "mention")]
        facts.append(f"in the prose of {counted(name.weight, 'article')}, copies counted once")
        self.heading.setText(name.name)
        self.facts.setText(" · ".join([*facts, *["not on the map"] * is_unlocated]))
        spelled = [f"\u2068{s}\u2069\u00a0{n:,}" for s, n in name.spellings.items()]
        more = [f"{len(spelled) - _MOST_SPELLINGS:,} more"] * (len(spelled) > _MOST_SPELLINGS)
        self.spellings.setText(" · ".join([*spelled[:_MOST_SPELLINGS], *more]))
        if is_another:
            self._show_coverage({})
            self._show_sentences([], "Reading…")
        self._counting.ask(lambda workspace: workspace.name_coverage(name), self._show_coverage)
        self._read()

    def _show_coverage(self, coverage: dict[str, dict[date, int]]) -> None:
        self.chart.show_coverage(coverage, [])
        self.chart.show_period([])

    def _read(self, since: date | None = None) -> None:
        if (name := self._name) is None:
            return
        start, end = (since, None) if since else self.chart.period() or (None, None)

        def read(w: Workspace) -> tuple[list[NameSentence], str]:
            ids = w.article_ids(
                only=ArticleFilter(start=start, end=end, ids=tuple(w.name_articles(name)))
            )
            step = 1 if since else len(ids) // _MOST_SENTENCES + 1
            chosen = ids[::step][:_MOST_SENTENCES]
            found = [s for i in chosen for s in w.name_sentences(name, [i], limit=1)]
            period = f" from {format_day(start, 'en')}" if start else ""
            period += f" to {format_day(end, 'en')}" if end else ""
            said = f"A sentence each from {len(found):,} of {counted(len(ids), 'article')}{period}."
            return found, f"{said} Click the chart for a day; Enter opens the article."

        self._reading.ask(read, lambda found: self._show_sentences(*found))

    def _show_sentences(self, sentences: list[NameSentence], caption: str) -> None:
        def cells(row: int) -> list[str]:
            each = sentences[row]
            day = format_day(each.published, "en") if each.published else "Undated"
            return [f"{day} · {language_name(each.lang)}"]

        self.caption.setText(caption)
        if sentences != self.sentences:
            self.sentences = sentences
            self._texts.show_rows([""], len(sentences), cells)

    def _open(self) -> None:
        if self._name and (row := self.table.currentIndex().row()) >= 0:
            caption = f"An article that names {self._name.name}"
            self._desk.articles_wanted.emit([self.sentences[row].article_id], caption)


class CompanionPane(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__("page")
        self._desk = desk
        self._query = Query(desk, "Counting", Lane.MENTIONS, lambda _: None)
        self.caption, self.table = label(tone="muted", wrap=True), NameList("Appears with")
        self.caption.setMargin(GAP)
        self.setLayout(column(self.caption, self.table, spacing=0, grows=self.table))
        self.table.activated.connect(lambda: desk.names.wanted.emit(self.table.current()))

    def show_name(self, name: Name | None) -> None:
        def show(rows: Rows, caption: str) -> None:
            self.caption.setText(caption)
            self.table.show_names(rows, "Shared", rows[0][0] if rows else None)

        self._query.forget()
        show([], "Counting…" if name else "Choose a name.")
        if name:
            topic = self._desk.topic_name
            some = f"The names that share most articles with {name.name}. Enter turns to one."
            self._query.ask(
                lambda workspace: companions(workspace, name, topic),
                lambda rows: show(rows, some if rows else "No other name shares an article."),
            )
