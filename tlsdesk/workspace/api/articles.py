"""Find and read articles."""

from collections.abc import Sequence
from datetime import date

from tlsdesk.domain.articles import (
    Article,
    ArticleHeader,
    ArticleOrder,
    ArticleTranslation,
    Mention,
)
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store import articles
from tlsdesk.workspace.api.base import OpenProject


class Articles(OpenProject):
    def article_ids(
        self,
        topic: str | None = None,
        *,
        search: str = "",
        order: ArticleOrder = ArticleOrder.PUBLISHED,
        descending: bool = False,
    ) -> list[int]:
        """Of one topic, or of the whole project."""
        topic_id = self._topic_id(topic)
        return articles.article_ids(self._project, topic_id, search, order, descending=descending)

    def article_headers(self, ids: Sequence[int]) -> dict[int, ArticleHeader]:
        return articles.headers(self._project, ids)

    def article(self, article_id: int) -> Article:
        return articles.article(self._project, article_id)

    def mentions(self, article_id: int) -> list[Mention]:
        return articles.mentions(self._project, article_id)

    def search_by_meaning(
        self, query: str, topic: str | None = None, *, progress: Progress = silent
    ) -> list[int]:
        """The ids of the articles nearest to the query, in any language, the nearest first."""
        from tlsdesk.workspace.meaning import search_by_meaning

        return search_by_meaning(self._project, self._topic_id(topic), query, progress)

    def translate_article(
        self, article_id: int, target: str, *, progress: Progress = silent
    ) -> ArticleTranslation:
        from tlsdesk.workspace.translating import translate_article, translation_service

        service = translation_service(self._project, target, "auto", progress)
        return translate_article(self.article(article_id), service)

    def coverage(self, topic: str | None = None) -> dict[str, dict[date, int]]:
        """How many articles each language published on each day."""
        return articles.coverage(self._project, self._topic_id(topic) or self.topic().id)
