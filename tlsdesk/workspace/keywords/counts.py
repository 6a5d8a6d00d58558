"""Which of a topic's articles each keyword matches."""

from functools import cache, partial

from tlsdesk.domain.corpus.keywords import EVERY_LANGUAGE, Keyword, Matches
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics import keywords


class TopicArticles:
    """A topic's articles by language, read once for many phrases."""

    def __init__(self, project: Project, topic_id: int) -> None:
        self.project, self.topic_id = project, topic_id
        self.keywords = keywords.read_keywords(project, topic_id)
        self.by_language = keywords.articles_by_language(project, topic_id)
        self.holding = cache(partial(keywords.articles_holding, project))
        self._matching = cache(partial(keywords.articles_matching, project, topic_id))
        self._all = set[int]().union(*self.by_language.values())
        self.ruled_out = keywords.ruled_out(self.keywords, self.by_language, self.holding)

    def in_language(self, lang: str) -> set[int]:
        return self._all if lang == EVERY_LANGUAGE else self.by_language.get(lang, set())

    def in_use(self, lang: str) -> set[int]:
        return self.in_language(lang) - self.ruled_out

    def matching(self, keyword: Keyword, lang: str) -> set[int]:
        found = self._matching(keyword) & self.in_language(lang)
        return found if keyword.excludes else found - self.ruled_out

    def matches(self, keyword: Keyword) -> Matches:
        anywhere = self.matching(keyword, EVERY_LANGUAGE)
        own = len(anywhere & self.in_language(keyword.lang))
        return Matches(own, own if keyword.excludes else len(anywhere))
