"""One topic's articles, as a run reads them."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from functools import cache, cached_property, partial
from statistics import median_low

from tlsdesk.domain.corpus.analysis import NAMES, Span
from tlsdesk.domain.corpus.articles import STORY_KINDS, MentionKind
from tlsdesk.domain.corpus.evidence import (
    ArticleFacts,
    ArticleText,
    DayReference,
    Passage,
    PeriodReference,
)
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.articles.articles import stored_day
from tlsdesk.store.articles.search import phrase_query
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics.keywords import excluded_by_keywords

TITLE_WEIGHT = 3
_WITH_VECTORS = "articles CROSS JOIN article_vectors ON article_id = id"
_IN_TOPIC = """NOT excluded AND EXISTS (
    SELECT 1 FROM topic_articles t WHERE t.topic_id = :topic AND t.article_id = articles.id)"""


class StoredCorpus:
    def __init__(self, project: Project, topic_id: int, progress: Progress = silent) -> None:
        self._rows = partial(project.many_rows, progress=progress)
        self._project = project
        self._topic_id = topic_id

    @cached_property
    def _ruled_out(self) -> set[int]:
        return excluded_by_keywords(self._project, self._topic_id)

    @cached_property
    def left_out(self) -> set[int]:
        by_hand = self._project.rows(
            """SELECT id FROM articles CROSS JOIN topic_articles ON id = article_id
               WHERE topic_id = ? AND excluded""",
            (self._topic_id,),
        )
        return self._ruled_out.union(article_id for (article_id,) in by_hand)

    def articles(self) -> list[ArticleFacts]:
        source = """topic_articles JOIN articles ON id = article_id JOIN article_vectors
                    USING (article_id) WHERE topic_id = :topic AND NOT excluded"""
        return self._articles(source)

    def references(self) -> Iterable[DayReference]:
        source = "topic_articles t CROSS JOIN mentions m ON m.article_id = t.article_id"
        found = self._references(source, "topic_id = :topic", "t.article_id")
        left_out = self.left_out
        return (reference for reference in found if reference.article_id not in left_out)

    def around(
        self, first: date, last: date, published_by: date
    ) -> tuple[list[ArticleFacts], list[DayReference]]:
        days = {"first": str(first), "last": str(last), "by": str(published_by)}
        named = list(
            self._references(
                "mentions m", "value BETWEEN :first AND :last", "+m.article_id", **days
            )
        )
        source = f"""{_WITH_VECTORS} WHERE {_IN_TOPIC} AND (published BETWEEN :first AND :by
                     OR id IN (SELECT value FROM json_each(:naming)))"""
        naming = json.dumps([reference.article_id for reference in named])
        return self._articles(source, naming=naming, **days), named

    def _articles(self, source: str, **given: str) -> list[ArticleFacts]:
        # Ordered by content, so that the order of import never changes a draft.
        rows = self._rows(
            f"""SELECT id, lang, published, title, duplicate_group, vector, outlet FROM {source}
                ORDER BY published NULLS LAST, identity""",
            {"topic": self._topic_id, **given},
        )
        return [
            ArticleFacts(article_id, lang, stored_day(published), *rest)
            for article_id, lang, published, *rest in rows
            if article_id not in self._ruled_out
        ]

    def _references(
        self, source: str, where: str, order: str, **given: str
    ) -> Iterator[DayReference]:
        days = cache(date.fromisoformat)
        kinds = {str(kind): kind for kind in MentionKind if kind in STORY_KINDS}
        rows = self._rows(
            f"""SELECT m.article_id, position, value, kind, m.start - s.start, m.stop - m.start
                FROM {source}
                CROSS JOIN sentences s ON s.article_id = m.article_id
                                      AND position = sentence_position
                WHERE {where} AND precision = 'day' AND fingerprint NOT IN furniture
                ORDER BY {order}, m.start""",
            {"topic": self._topic_id, **given},
        )
        return (
            DayReference(article_id, position, days(value), kinds[kind], offset, length)
            for article_id, position, value, kind, offset, length in rows
            if kind in kinds
        )

    def sample(self, most: int) -> list[ArticleFacts]:
        """An article's identity is a hash, so the first in its order are a fair sample."""
        return self._first(most, "TRUE")

    def undated(self, most: int) -> list[ArticleFacts]:
        return self._first(most, "published IS NULL")

    def listed(self, ids: Collection[int]) -> list[ArticleFacts]:
        source = f"{_WITH_VECTORS} WHERE id IN (SELECT value FROM json_each(:ids)) AND NOT excluded"
        return self._articles(source, ids=json.dumps(list(ids)))

    def _first(self, most: int, where: str) -> list[ArticleFacts]:
        first = f"SELECT id FROM articles WHERE {where} AND {_IN_TOPIC} ORDER BY identity"
        return self._articles(f"{_WITH_VECTORS} WHERE id IN ({first} LIMIT {most:d})")

    def texts(self, positions: Mapping[int, Collection[int]]) -> dict[int, ArticleText]:
        ids = json.dumps(list(positions))
        sql = """SELECT id, nullif(instr(text, nullif(title, '')), 0) - 1
                 FROM articles JOIN article_texts ON article_id = id
                 WHERE id IN (SELECT value FROM json_each(?))"""
        passages: dict[int, list[Passage]] = defaultdict(list)
        for passage in self.passages(positions):
            passages[passage.article_id].append(passage)
        named: dict[int, list[DayReference]] = defaultdict(list)
        listed = "m.article_id IN (SELECT value FROM json_each(:ids))"
        for reference in self._references("mentions m", listed, "m.article_id", ids=ids):
            named[reference.article_id].append(reference)
        return {i: ArticleText(passages[i], named[i], at) for i, at in self._rows(sql, (ids,))}

    def keyword_scores(self, keyword: str) -> dict[int, float]:
        query = phrase_query(keyword, open_ended=True)
        if not query:
            return {}
        sql = f"""SELECT rowid, -bm25(search, {TITLE_WEIGHT}) FROM search WHERE search MATCH ?
                  AND +rowid IN (SELECT article_id FROM topic_articles WHERE topic_id = ?)"""
        rows = self._rows(sql, (query, self._topic_id))
        return {article_id: score for article_id, score in rows if article_id not in self.left_out}

    def passages(self, positions: Mapping[int, Collection[int]]) -> list[Passage]:
        sql = "SELECT article_id, text FROM json_each(?) JOIN article_texts ON article_id = value"
        texts = dict(self._project.rows(sql, (json.dumps(list(positions)),)))
        wanted = {article_id: list(each) for article_id, each in positions.items()}
        spans = self._project.rows(
            """SELECT article_id, position, start, stop
               FROM json_each(?) a CROSS JOIN json_each(a.value) p CROSS JOIN sentences
               WHERE article_id = CAST(a.key AS INTEGER) AND position = p.value
                 AND fingerprint NOT IN furniture""",
            (json.dumps(wanted),),
        )
        order = {article_id: number for number, article_id in enumerate(positions)}
        spans = sorted(spans, key=lambda span: (order[span[0]], span[1]))
        return [Passage(i, at, start, texts[i][start:stop]) for i, at, start, stop in spans]

    def name_spans(self, article_ids: Collection[int]) -> dict[int, list[Span]]:
        sql = """SELECT article_id, start, stop, spans.key, kind, subkind, note, detail, sentence
                 FROM json_each(?) listed CROSS JOIN spans ON article_id = listed.value
                 WHERE layer = ? ORDER BY start"""
        found: dict[int, list[Span]] = {article_id: [] for article_id in article_ids}
        for article_id, *span in self._project.rows(sql, (json.dumps(list(found)), NAMES)):
            found[article_id].append(Span(*span))
        return found

    def periods(self, article_ids: Collection[int]) -> list[PeriodReference]:
        sql = """SELECT m.article_id, position, m.value, m.start - s.start
                 FROM json_each(?) listed CROSS JOIN mentions m ON m.article_id = listed.value
                 CROSS JOIN sentences s ON s.article_id = m.article_id
                                       AND position = sentence_position
                 WHERE precision IN ('month', 'year') ORDER BY listed.key, m.start"""
        return [PeriodReference(*row) for row in self._rows(sql, (json.dumps(list(article_ids)),))]


def typical_day(project: Project, topic_id: int) -> date | None:
    sql = """SELECT published FROM topic_articles CROSS JOIN articles ON id = article_id
             WHERE topic_id = ? AND published IS NOT NULL LIMIT 1000"""
    days = [day for (day,) in project.rows(sql, (topic_id,))]
    return stored_day(median_low(days)) if days else None
