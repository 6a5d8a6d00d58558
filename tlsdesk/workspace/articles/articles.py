"""Find, read and correct articles."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from tlsdesk.domain.corpus.articles import (
    ANY_ARTICLE,
    KEYWORD_FLAGS,
    Article,
    ArticleFilter,
    ArticleHeader,
    ArticleOrder,
    ArticleTranslation,
    Correction,
    Highlights,
    Mention,
)
from tlsdesk.domain.corpus.keywords import keyword_language
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.articles import articles, lists
from tlsdesk.store.topics import topics
from tlsdesk.workspace.articles import corrections
from tlsdesk.workspace.articles.highlights import highlights
from tlsdesk.workspace.project.topics import OpenProject


class Articles(OpenProject):
    def article_ids(
        self,
        topic: str | None = None,
        *,
        search: str = "",
        only: ArticleFilter = ANY_ARTICLE,
        order: ArticleOrder = ArticleOrder.PUBLISHED,
        descending: bool = False,
    ) -> list[int]:
        """Of one topic, or of the whole project."""
        only = replace(only, langs=tuple(map(keyword_language, only.langs)))
        needs_topic = KEYWORD_FLAGS & set(only.flags)
        topic_id = self._one_topic_id(topic) if needs_topic else self._topic_id(topic)
        return lists.article_ids(
            self._project, topic_id, search, only, order, descending=descending
        )

    def outlets(self, topic: str | None = None) -> list[str]:
        return lists.outlets(self._project, self._topic_id(topic))

    def highlights(self, article: Article, topic: str | None, *, search: str = "") -> Highlights:
        """Where the article's text holds the topic's keywords and the words of a search."""
        topic_id = None if topic is None else topics.find_topic(self._project, topic)
        return highlights(self._project, article, topic_id, search)

    def star_articles(self, ids: Sequence[int], *, starred: bool = True) -> None:
        corrections.flag(self._project, ids, "starred", on=starred)

    def exclude_articles(self, ids: Sequence[int], *, excluded: bool = True) -> None:
        """They stay in the project, but no run or count of any topic uses them."""
        corrections.flag(self._project, ids, "excluded", on=excluded)

    def correct_articles(self, ids: Sequence[int], correction: Correction) -> int:
        """Dates are tagged again. Gives the number of citations that lost their text."""
        return corrections.correct(self._project, ids, correction)

    def correct_mention(self, article_id: int, start: int, end: int, value: str | None) -> None:
        """Says which day, month or year a span names. "": no date. None: leave it to the tagger."""
        corrections.correct_mention(self._project, article_id, (start, end), value)

    def article_headers(self, ids: Sequence[int]) -> dict[int, ArticleHeader]:
        return articles.headers(self._project, ids)

    def article(self, article_id: int) -> Article:
        return articles.article(self._project, article_id)

    def mentions(self, article_id: int) -> list[Mention]:
        return articles.mentions(self._project, article_id)

    def search_by_meaning(
        self,
        query: str,
        topic: str | None = None,
        *,
        search: str = "",
        only: ArticleFilter = ANY_ARTICLE,
        progress: Progress = silent,
    ) -> list[int]:
        """The ids of the articles nearest to the query, in any language, the nearest first."""
        from tlsdesk.workspace.articles.semantic_search import search_by_meaning

        return search_by_meaning(
            self._project, self.article_ids(topic, search=search, only=only), query, progress
        )

    def translate_article(
        self, article_id: int, target: str, *, progress: Progress = silent
    ) -> ArticleTranslation:
        from tlsdesk.workspace.translation import translate_article, translation_service

        service = translation_service(self._project, target, "auto", progress)
        return translate_article(self.article(article_id), service)

    def coverage(self, topic: str | None = None) -> dict[str, dict[date, int]]:
        """How many articles each language published on each day."""
        return articles.coverage(self._project, self._one_topic_id(topic))
