"""Offer to part a topic that plainly holds several stories."""

from functools import partial

from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs.stories import find_stories
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.banner import Banner
from tlsdesk.workspace import TlsdeskError, Topic


class StoriesOffer(Banner):
    """It looks at a topic once, and again when the number of its articles has changed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shown: tuple[int, int] | None = None
        self._is_mixed: dict[tuple[int, int], bool] = {}
        add = desk.actions.section("topics", desk.has_articles).add
        add("stories", "Find &stories…", self._find, order=1)
        desk.changed.connect(self._follow_topic)
        desk.closing.connect(self._forget)
        self.dismissed.connect(self._stop_offering)

    def _forget(self) -> None:
        self._shown, self._is_mixed = None, {}
        self.hide()

    def _stop_offering(self) -> None:
        if self._shown:
            self._is_mixed[self._shown] = False

    def _find(self) -> None:
        if self._desk.topic:
            self._stop_offering()
            self.hide()
            find_stories(self._desk, self._desk.topic)

    def _follow_topic(self) -> None:
        topic = self._desk.topic
        if (state := topic and (topic.id, topic.article_count)) == self._shown:
            return
        self._shown = state or None
        self.hide()
        self._desk.jobs.forget(Lane.STORIES)
        if topic and self._shown in self._is_mixed:
            self._offer(topic, self._is_mixed[topic.id, topic.article_count])
        elif topic:
            self._desk.start(
                "Looking for stories",
                lambda workspace, _: workspace.holds_several_stories(topic.name),
                partial(self._offer, topic),
                Lane.STORIES,
                on_failure=self._failed,
                topic=topic.name,
            )

    def _failed(self, error: BaseException) -> None:
        """Nobody asked, and whatever is wrong with the project will show where they do."""
        if not isinstance(error, TlsdeskError):
            self._desk.report_failure(error)

    def _offer(self, topic: Topic, is_mixed: bool) -> None:
        self._is_mixed[topic.id, topic.article_count] = is_mixed
        if is_mixed:
            text = "This topic holds several stories, which one timeline would mix up."
            self.say(Message(text, "notice", go_on=self._find, go_on_label="Show the stories…"))
