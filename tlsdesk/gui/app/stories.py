"""Offer to part a topic that plainly holds several stories."""

from functools import partial
from math import isclose

from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs.stories import find_stories
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.banner import Banner
from tlsdesk.workspace import TlsdeskError, Topic

_LITTLE_CHANGE = 0.05
_OFFER = "This topic holds several stories, which one timeline would mix up."


class StoriesOffer(Banner):
    """It looks at a topic once, and again when that has grown or shrunk by more than a little."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._sizes: dict[int, int] = {}
        """Of each topic, when it was looked at."""
        self._mixed: set[int] = set()
        add = desk.actions.section("topics", desk.has_articles).add
        add("stories", "Find &stories…", self._find, order=1)
        desk.changed.connect(self._follow_topic)
        desk.closing.connect(self._forget)
        self.dismissed.connect(self._stop_offering)

    def _forget(self) -> None:
        self._sizes, self._mixed = {}, set()
        self.hide()

    def _stop_offering(self) -> None:
        self._mixed -= {self._desk.topic and self._desk.topic.id}
        self.hide()

    def _find(self) -> None:
        if self._desk.topic:
            self._stop_offering()
            find_stories(self._desk, self._desk.topic)

    def _follow_topic(self) -> None:
        if topic := self._desk.topic:
            size = self._sizes.get(topic.id, 0)
            if not isclose(size, topic.article_count, rel_tol=_LITTLE_CHANGE):
                self._sizes[topic.id] = topic.article_count
                self._desk.start(
                    "Looking for stories",
                    lambda workspace, _: workspace.holds_several_stories(topic.name),
                    partial(self._note, topic),
                    Lane.STORIES,
                    on_failure=self._failed,
                    topic=topic.name,
                )
        self._show()

    def _failed(self, error: BaseException) -> None:
        """Nobody asked, and whatever is wrong with the project will show where they do."""
        if not isinstance(error, TlsdeskError):
            self._desk.report_failure(error)

    def _note(self, topic: Topic, is_mixed: bool) -> None:
        (self._mixed.add if is_mixed else self._mixed.discard)(topic.id)
        self._show()

    def _show(self) -> None:
        if (topic := self._desk.topic) and topic.id in self._mixed:
            self.say(Message(_OFFER, "notice", go_on=self._find, go_on_label="Show the stories…"))
        else:
            self.hide()
