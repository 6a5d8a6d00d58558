"""Find the stories that a topic holds, and make topics of them."""

from collections.abc import Sequence
from functools import partial

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.corpus.stories import Story
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.wording import counted, one_line
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics import piles, topics
from tlsdesk.workspace.project.topics import OpenProject

_SMALLEST_PILE = 12


def _find(ids: Sequence[int], project: Project, progress: Progress) -> list[Story]:
    from tlsdesk.stories.piles import find_stories

    return find_stories(ids, partial(piles.openings, project), progress)


class Stories(OpenProject):
    def stories(self, topic: str | None = None, *, progress: Progress = silent) -> list[Story]:
        """The largest first. An article is in one at most, and strays and excluded ones in none."""
        from tlsdesk.workspace.articles.annotations import retag
        from tlsdesk.workspace.project.worker import LARGE_TOPIC, in_worker

        ids = piles.shuffled_ids(self._project, self._one_topic_id(topic))
        retag(self._project, progress)
        if len(ids) > LARGE_TOPIC:
            return in_worker(self._project, partial(_find, ids), progress, "Finding stories")
        return _find(ids, self._project, progress)

    def holds_several_stories(self, topic: str | None = None) -> bool:
        """Whether it plainly does. It reads only a small sample."""
        ids = piles.shuffled_ids(self._project, self._one_topic_id(topic))
        if len(ids) < _SMALLEST_PILE:
            return False
        from tlsdesk.stories.piles import holds_several

        return holds_several(ids, partial(piles.openings, self._project))

    def make_topics(self, stories: Sequence[Story]) -> list[Topic]:
        """A new topic for each, numbered if its name is taken. No article leaves its topic."""
        project, names = self._project, []
        with journal.edit(project, f"make {counted(len(stories), 'topic')} of stories"):
            for story in stories:
                name = self._checked_topic_name(topics.free_name(project, one_line(story.name)))
                topic_id = topics.ensure_topic(project, name)
                topics.add_articles(project, topic_id, story.articles)
                names.append(name)
        return list(map(self.topic, names))
