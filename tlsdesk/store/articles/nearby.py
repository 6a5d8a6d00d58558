"""What a topic's articles say around some days, read without touching the rest."""

import json
from collections import Counter, defaultdict
from collections.abc import Container
from datetime import date
from statistics import median_low

from tlsdesk.domain.corpus.articles import STORY_KINDS
from tlsdesk.domain.corpus.evidence import DAYS_AFTER, MOST_NAMING_SENTENCES, OPENING_SENTENCES
from tlsdesk.domain.timeline.support import MOST_ARTICLES, Nearby, Statement
from tlsdesk.domain.timeline.timelines import Citation
from tlsdesk.store.articles.articles import stored_day
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.store.file.project import Project

# The first few are read far down, since a language with few articles is soon called silent.
_ARTICLES_READ_FAR, _SENTENCES_READ_FAR = 12, 60
_VECTORS_SAMPLED = 500
_IN_TOPIC = """NOT excluded AND EXISTS (
    SELECT 1 FROM topic_articles t WHERE t.topic_id = :topic AND t.article_id = articles.id)"""


def nearby(
    project: Project, topic_id: int, left_out: Container[int], first: date, last: date
) -> Nearby:
    """The sentences that name one of the days, and the start of what was published then."""
    after = date.fromordinal(min(last.toordinal() + DAYS_AFTER, date.max.toordinal()))
    given = {"topic": topic_id, "first": str(first), "last": str(last), "after": str(after)}
    naming: dict[int, list[int]] = defaultdict(list)
    for article_id, position, kind in project.rows(
        """SELECT article_id, sentence_position, kind FROM mentions
           WHERE precision = 'day' AND value BETWEEN :first AND :last""",
        given,
    ):
        if kind in STORY_KINDS and position is not None:
            naming[article_id].append(position)
    rows = project.rows(
        f"""SELECT id, lang, published, outlet, duplicate_group,
                   coalesce(published BETWEEN :first AND :after, 0)
            FROM articles WHERE {_IN_TOPIC} AND (published BETWEEN :first AND :after
                OR id IN (SELECT value FROM json_each(:naming))
                   AND coalesce(published >= :first, 1))
            ORDER BY published NULLS LAST, identity""",
        given | {"naming": json.dumps(list(naming))},
    )
    rows = [row for row in rows if row[0] not in left_out]
    taken, facts, positions = Counter[str](), {}, {}
    for article_id, lang, published, outlet, group, is_then in rows:
        if taken[lang] < MOST_ARTICLES:
            taken[lang] += 1
            facts[article_id] = (lang, stored_day(published), outlet, group)
            depth = _SENTENCES_READ_FAR if taken[lang] <= _ARTICLES_READ_FAR else OPENING_SENTENCES
            positions[article_id] = {
                *naming[article_id][:MOST_NAMING_SENTENCES],
                *range(depth * is_then),
            }
    statements = [
        Statement(
            Citation(article_id, start, start + len(text), text, facts[article_id][0]),
            *facts[article_id][1:],
            names_day=position in naming[article_id],
            is_opening=position < OPENING_SENTENCES,
        )
        for article_id, position, start, text in StoredCorpus(project, topic_id).passages(positions)
    ]
    return Nearby(statements, Counter(lang for _, lang, *_, is_then in rows if is_then))


def typical_day(project: Project, topic_id: int) -> date | None:
    sql = """SELECT published FROM topic_articles CROSS JOIN articles ON id = article_id
             WHERE topic_id = ? AND published IS NOT NULL LIMIT 1000"""
    days = [day for (day,) in project.rows(sql, (topic_id,))]
    return stored_day(median_low(days)) if days else None


def sample_vectors(project: Project, topic_id: int) -> list[bytes]:
    """An article's identity is a hash, so the first in its order are a fair sample."""
    sql = f"""SELECT vector FROM articles CROSS JOIN article_vectors ON article_id = id
              WHERE {_IN_TOPIC} ORDER BY identity LIMIT {_VECTORS_SAMPLED}"""
    return [vector for (vector,) in project.rows(sql, {"topic": topic_id})]
