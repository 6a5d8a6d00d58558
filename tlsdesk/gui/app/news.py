"""After an import, a collection or a merge, say what it added to the timelines."""

from functools import partial

from tlsdesk.domain.timeline.news import describe_items
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs.news import NewsDialog
from tlsdesk.gui.jobs.runner import Kind, Lane
from tlsdesk.gui.widgets.banner import Banner
from tlsdesk.workspace import News, Progress, Workspace


def _read(workspace: Workspace, progress: Progress) -> tuple[int, list[News]]:
    """With the length of the history, by which an outdated answer is known."""
    return workspace.history_length(), workspace.news(progress=progress)


class NewsOffer(Banner):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._imports: set[int] = set()
        add = desk.actions.section("drafting", desk.has_articles).add
        add("news", "&What is new…", self._review, order=2)
        desk.opened.connect(self._note_imports)
        desk.changed.connect(self._follow_imports)
        desk.closing.connect(self.hide)

    def _note_imports(self) -> None:
        self._imports = {past.id for past in self._desk.workspace.imports() if not past.is_undone}

    def _follow_imports(self) -> None:
        desk, before = self._desk, self._imports
        if desk.jobs.has(Kind.IMPORT) or desk.jobs.has(Lane.COLLECTING):
            return
        self._note_imports()
        if self._imports != before:
            self.hide()
            desk.jobs.forget(Lane.NEWS)
        if self._imports - before and desk.workspace.timelines():
            desk.start("Finding what is new", _read, self._offer, Lane.NEWS)
            desk.jobs.forget(Lane.NAMES)  # They take far longer, and now wait their turn.
            desk.names.update()

    def _offer(self, answer: tuple[int, list[News]]) -> None:
        found = answer[1]
        if gainers := [news for news in found if news.items]:
            added = describe_items(item for news in gainers for item in news.items)
            text = f"For {counted(len(gainers), 'timeline')}, the new articles bring {added}."
            review = partial(self._review, answer)
            self.say(Message(text, go_on=review, go_on_label="Review what is new…"))
        elif found:
            self._desk.noted.emit("The new articles add nothing to the timelines.")

    def _review(self, known: tuple[int, list[News]] | None = None) -> None:
        desk = self._desk
        self.hide()
        desk.jobs.forget(Lane.NEWS)
        if known and known[0] == desk.workspace.history_length():
            NewsDialog(desk, known[1]).open()
        else:
            desk.start("Finding what is new", _read, lambda new: NewsDialog(desk, new[1]).open())
