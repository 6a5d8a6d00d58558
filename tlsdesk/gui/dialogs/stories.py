"""Show the stories that a topic holds, and make topics of them."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.edit_dialog import EditDialog
from tlsdesk.gui.widgets.basics import Button, label, row, tooltip
from tlsdesk.gui.widgets.tables import fill, plain_table
from tlsdesk.workspace import Story, Topic, Workspace

_COLUMNS = {"Story": 42, "Articles": 10, "Period and languages": 28, "Typical headlines": 0}
"""With their widths in letters."""
_LINES, _LANGUAGES_NAMED = 3, 3


def find_stories(desk: Desk, topic: Topic) -> None:
    def show(stories: list[Story]) -> None:
        if len(stories) > 1:
            StoriesDialog(desk, topic, stories).open()
        elif stories:
            desk.say(f"{topic.name} holds one story: {stories[0].name}.")
        else:
            desk.say(f"No story stands out in {topic.name}: too few articles share a subject.")

    desk.start(
        "Finding stories",
        lambda workspace, progress: workspace.stories(topic.name, progress=progress),
        show,
        topic=topic.name,
    )


def _cells(story: Story) -> tuple[str, ...]:
    held = story.articles_by_language
    named = ", ".join(map(language_name, list(held)[:_LANGUAGES_NAMED]))
    more = f"\nand {len(held) - _LANGUAGES_NAMED} more" * (len(held) > _LANGUAGES_NAMED)
    count, headlines = f"{len(story.articles):,}", "\n".join(story.headlines)
    return story.name, count, f"{story.period}\n{named}{more}", headlines


class StoriesDialog(EditDialog):
    def __init__(self, desk: Desk, topic: Topic, stories: list[Story]) -> None:
        super().__init__(desk, f"Stories in {topic.name}")
        self._topic, self._stories = topic, stories
        self.table = table = plain_table("Stories", list(_COLUMNS))
        table.setSelectionBehavior(table.SelectionBehavior.SelectRows)
        table.setSelectionMode(table.SelectionMode.SingleSelection)
        table.setEditTriggers(table.EditTrigger.DoubleClicked | table.EditTrigger.EditKeyPressed)
        table.verticalHeader().setDefaultSectionSize(
            _LINES * self.fontMetrics().lineSpacing() + 2 * GAP
        )
        for place, letters in enumerate(_COLUMNS.values()):
            table.setColumnWidth(place, self.fontMetrics().horizontalAdvance("e" * letters))
        table.horizontalHeader().setSectionResizeMode(3, QHeaderView.ResizeMode.Stretch)
        self.names = []
        for number, place, cell in fill(table, list(map(_cells, stories))):
            if place == 0:
                cell.setCheckState(Qt.CheckState.Checked)
                cell.setFont(theme.font(bold=True))
                self.names.append(cell)
            else:
                cell.setFlags(cell.flags() & ~Qt.ItemFlag.ItemIsEditable)
            if place == 2:
                held = stories[number].articles_by_language.items()
                cell.setToolTip(tooltip(", ".join(f"{language_name(k)} {n:,}" for k, n in held)))
        table.setCurrentCell(0, 0)
        strays = topic.article_count - sum(len(story.articles) for story in stories)
        self.advice = label(
            "Each ticked story becomes a topic; double-click a name to change it. "
            "No article leaves its topic."
            + f" In no story: {counted(strays, 'article')}."
            * (strays > 0),
            tone="muted",
            wrap=True,
        )
        self.list_button = Button("List this story's articles", self._list)
        self.list_button.setAutoDefault(False)
        self.lay_out("Make topics", table, row(self.advice, self.list_button, grows=self.advice))
        self.resize(desk.window.size().boundedTo(self.screen().availableSize()) * 0.9)

    def _list(self) -> None:
        story = self._stories[self.table.currentRow()]
        self._desk.refresh(self._topic.name)
        self._desk.articles_wanted.emit(story.articles, f"The story of {story.name}")
        self.reject()

    def work(self) -> Callable[[Workspace], list[Topic]]:
        ticked = [
            replace(story, name=cell.text())
            for story, cell in zip(self._stories, self.names, strict=True)
            if cell.checkState() == Qt.CheckState.Checked
        ]
        if not ticked:
            raise InputError("Tick the stories that are to become topics")
        return lambda workspace: workspace.make_topics(ticked)

    def saved(self, made: list[Topic]) -> None:
        self._desk.refresh(made[0].name)
        self._desk.say(f"Made {counted(len(made), 'topic')}. This is {made[0].name}.")
