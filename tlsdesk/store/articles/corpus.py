"""One topic's articles, as a run reads them."""

from collections.abc import Collection, Mapping
from datetime import date
from functools import cache, cached_property, partial

from tlsdesk.domain.corpus.articles import STORY_KINDS, MentionKind
from tlsdesk.domain.corpus.evidence import ArticleFacts, DayReference, Passage
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.store.articles.articles import stored_day
from tlsdesk.store.articles.search import phrase_query
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics.keywords import excluded_by_keywords

_TITLE_WEIGHT = 3


class StoredCorpus:
    def __init__(self, project: Project, topic_id: int, progress: Progress = silent) -> None:
        self._rows = partial(project.many_rows, progress=progress)
        self._project = project
        self._topic_id = topic_id

    @cached_property
    def _left_out(self) -> set[int]:
        by_hand = self._project.rows(
            """SELECT id FROM topic_articles JOIN articles ON id = article_id
               WHERE topic_id = ? AND excluded""",
            (self._topic_id,),
        )
        by_keywords = excluded_by_keywords(self._project, self._topic_id)
        return by_keywords.union(article_id for (article_id,) in by_hand)

    def articles(self) -> list[ArticleFacts]:
        # Ordered by content, so that the order of import never changes a draft.
        rows = self._rows(
            """SELECT id, lang, published, title, duplicate_group, vector
               FROM topic_articles JOIN articles ON id = article_id
               JOIN article_vectors USING (article_id) WHERE topic_id = ?
               ORDER BY published NULLS LAST, identity""",
            (self._topic_id,),
        )
        return [
            ArticleFacts(article_id, lang, stored_day(published), *rest)
            for article_id, lang, published, *rest in rows
            if article_id not in self._left_out
        ]

    def references(self) -> list[DayReference]:
        days = cache(date.fromisoformat)
        kinds = {str(kind): kind for kind in MentionKind if kind in STORY_KINDS}
        rows = self._rows(
            """SELECT m.article_id, position, value, kind, m.start - s.start
               FROM topic_articles t
               CROSS JOIN mentions m ON m.article_id = t.article_id
               CROSS JOIN sentences s ON s.article_id = m.article_id
                                     AND position = sentence_position
               WHERE topic_id = ? AND precision = 'day' AND fingerprint NOT IN furniture
               ORDER BY t.article_id, m.start""",
            (self._topic_id,),
        )
        return [
            DayReference(article_id, position, days(value), kinds[kind], offset)
            for article_id, position, value, kind, offset in rows
            if kind in kinds and article_id not in self._left_out
        ]

    def keyword_scores(self, keyword: str) -> dict[int, float]:
        query = phrase_query(keyword, open_ended=True)
        if not query:
            return {}
        sql = f"""SELECT rowid, -bm25(search, {_TITLE_WEIGHT}) FROM search WHERE search MATCH ?
                  AND +rowid IN (SELECT article_id FROM topic_articles WHERE topic_id = ?)"""
        rows = self._rows(sql, (query, self._topic_id))
        return {article_id: score for article_id, score in rows if article_id not in self._left_out}

    def passages(self, positions: Mapping[int, Collection[int]]) -> list[Passage]:
        found: list[Passage] = []
        for article_id, wanted in positions.items():
            text = self._project.value(
                "SELECT text FROM article_texts WHERE article_id = ?", (article_id,)
            )
            spans = self._project.rows(
                """SELECT position, start, stop FROM sentences
                   WHERE article_id = ? AND position <= ? AND fingerprint NOT IN furniture
                   ORDER BY position""",
                (article_id, max(wanted)),
            )
            found += (
                Passage(article_id, position, start, text[start:stop])
                for position, start, stop in spans
                if position in wanted
            )
        return found
