"""Find, read and correct articles."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from tlsdesk.domain.corpus.articles import (
    ANY_ARTICLE,
    KEYWORD_FLAGS,
    Article,
    ArticleFilter,
    ArticleFlag,
    ArticleHeader,
    ArticleOrder,
    ArticleTranslation,
    Correction,
    Mention,
    are_quickly_named,
)
from tlsdesk.domain.corpus.keywords import keyword_language
from tlsdesk.domain.errors import ProjectError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.articles import articles, lists
from tlsdesk.store.articles.search import may_be_name
from tlsdesk.text.queries import parse, terms_of
from tlsdesk.workspace.articles import corrections
from tlsdesk.workspace.project.topics import OpenProject

_MOST_RESULTS = 200
# Unrelated texts seldom come this close, and far weaker matches than the best are noise.
_LEAST_COSINE = 0.15
_SHARE_OF_BEST = 0.55


class Articles(OpenProject):
    def article_ids(
        self,
        topic: str | None = None,
        *,
        search: str = "",
        only: ArticleFilter = ANY_ARTICLE,
        order: ArticleOrder = ArticleOrder.PUBLISHED,
        descending: bool = False,
        as_stored: bool = False,
        progress: Progress = silent,
    ) -> list[int]:
        """Of one topic, or of the whole project.

        Where that is quick, a search first brings the names up to date, unless `as_stored`.
        """
        only = replace(only, langs=tuple(map(keyword_language, only.langs)))
        needs_topic = KEYWORD_FLAGS & set(only.flags)
        topic_id = self._one_topic_id(topic) if needs_topic else self._topic_id(topic)
        may_be_names = (may_be_name(self._project, term) for term in terms_of(parse(search)))
        if not as_stored and (any(may_be_names) or ArticleFlag.UNMATCHED in only.flags):
            from tlsdesk.workspace.names.updates import update

            with suppress(ProjectError):  # One that cannot be written to can still be searched.
                searched = [held for held in self.topics() if topic_id in (None, held.id)]
                for held in searched if are_quickly_named(searched) else ():
                    update(self._project, held.id, progress)
        return lists.article_ids(
            self._project, topic_id, search, only, order, descending=descending
        )

    def outlets(self, topic: str | None = None) -> list[str]:
        return lists.outlets(self._project, self._topic_id(topic))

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
        import numpy as np

        from tlsdesk.workspace.articles.annotations import retag
        from tlsdesk.workspace.articles.nearness import cosines_with

        ids = sorted(self.article_ids(topic, search=search, only=only, progress=progress))
        retag(self._project, progress)
        cosines = cosines_with(self._project, query, ids, progress)
        enough = max(_LEAST_COSINE, _SHARE_OF_BEST * cosines.max(initial=0))
        nearest = np.argsort(-cosines, kind="stable")[:_MOST_RESULTS]
        return [ids[row] for row in nearest if cosines[row] >= enough]

    def translate_article(
        self, article_id: int, target: str, *, progress: Progress = silent
    ) -> ArticleTranslation:
        from tlsdesk.workspace.translation import translate_article, translation_service

        service = translation_service(self._project, target, "auto", progress)
        return translate_article(self.article(article_id), service)

    def coverage(self, topic: str | None = None) -> dict[str, dict[date, int]]:
        """How many articles each language published on each day."""
        return articles.coverage(self._project, self._one_topic_id(topic))
