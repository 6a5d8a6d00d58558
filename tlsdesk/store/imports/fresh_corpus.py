"""A topic's newly imported articles, read without reading the rest."""

import json
from collections.abc import Collection, Sequence
from datetime import date
from functools import cached_property

from tlsdesk.domain.corpus.evidence import ArticleFacts, DayReference
from tlsdesk.store.articles.articles import EACH, ids_of
from tlsdesk.store.articles.corpus import TITLE_WEIGHT, StoredCorpus
from tlsdesk.store.articles.search import phrase_query
from tlsdesk.store.file.project import Project

_IS_HELD = "EXISTS (SELECT 1 FROM topic_articles WHERE topic_id = :topic AND article_id = {}.id)"


def without_copies(project: Project, topic_id: int, ids: Sequence[int]) -> list[int]:
    """Those that the topic uses, and that repeat none of its other articles."""
    sql = f"""SELECT id FROM articles a WHERE id IN {EACH} AND NOT excluded
              AND {_IS_HELD.format("a")}
              AND NOT EXISTS (SELECT 1 FROM articles b WHERE duplicate_group = a.duplicate_group
                  AND +id NOT IN {EACH} AND NOT excluded AND {_IS_HELD.format("b")})"""
    return ids_of(project, sql, {"topic": topic_id, "ids": json.dumps(ids)})


class FreshCorpus(StoredCorpus):
    """Its sample is still of the whole topic, and any article can be asked for by its id."""

    ids: Collection[int] = ()

    @cached_property
    def _fresh(self) -> list[ArticleFacts]:
        return self.listed(self.ids)

    @cached_property
    def _named(self) -> list[DayReference]:
        texts = self.texts(dict.fromkeys((article.id for article in self._fresh), ()))
        return [reference for text in texts.values() for reference in text.references]

    def articles(self) -> list[ArticleFacts]:
        return self._fresh

    def references(self) -> list[DayReference]:
        return self._named

    def around(
        self, first: date, last: date, published_by: date
    ) -> tuple[list[ArticleFacts], list[DayReference]]:
        named = [reference for reference in self._named if first <= reference.day <= last]
        naming = {reference.article_id for reference in named}
        then = {a.id for a in self._fresh if a.published and first <= a.published <= published_by}
        return [a for a in self._fresh if a.id in naming or a.id in then], named

    def count_of_all(self, first: date, last: date) -> int:
        sql = f"""SELECT count(*) FROM articles WHERE published BETWEEN :first AND :last
                  AND NOT excluded AND {_IS_HELD.format("articles")}"""
        given = {"topic": self._topic_id, "first": str(first), "last": str(last)}
        return int(self._project.value(sql, given))

    def undated(self, most: int) -> list[ArticleFacts]:
        return [article for article in self._fresh if not article.published][:most]

    def keyword_scores(self, keyword: str) -> dict[int, float]:
        if not (query := phrase_query(keyword, open_ended=True)):
            return {}
        sql = f"""SELECT rowid, -bm25(search, {TITLE_WEIGHT}) FROM search
                  WHERE search MATCH :query AND rowid >= :first AND +rowid IN {EACH}"""
        ids = [article.id for article in self._fresh]
        given = {"query": query, "first": min(ids, default=0), "ids": json.dumps(ids)}
        return dict(self._rows(sql, given))
