"""Read how a topic's articles open, to find its stories."""

import json
from collections.abc import Sequence

from tlsdesk.domain.corpus.analysis import NAMES, SENTENCES
from tlsdesk.domain.corpus.stories import Opening
from tlsdesk.store.articles.articles import EACH, ids_of, stored_day
from tlsdesk.store.file.project import Project

_SENTENCES_READ, _SENTENCES_FOR_NAMES = 12, 30
_LONGEST_SENTENCE = 500


def shuffled_ids(project: Project, topic_id: int) -> list[int]:
    """By their hashes, so that the first are a fair sample, whatever the order of import."""
    sql = """SELECT id FROM topic_articles CROSS JOIN articles ON id = article_id
             WHERE topic_id = ? AND NOT excluded ORDER BY identity"""
    return ids_of(project, sql, (topic_id,))


def openings(project: Project, ids: Sequence[int]) -> list[Opening]:
    rows = project.rows(
        f"""SELECT id, lang, published, title, vector, text, (
                SELECT json_group_array(json_array(start, min(stop, start + {_LONGEST_SENTENCE})))
                FROM (SELECT start, stop FROM spans WHERE article_id = id AND layer = '{SENTENCES}'
                      AND key NOT IN furniture ORDER BY position LIMIT {_SENTENCES_READ})
            ), (
                SELECT json_group_array(kind || char(9) || note) FROM spans
                WHERE article_id = id AND layer = '{NAMES}' AND sentence < {_SENTENCES_FOR_NAMES})
            FROM articles JOIN article_vectors v ON v.article_id = id
            JOIN article_texts t ON t.article_id = id WHERE id IN {EACH} ORDER BY identity""",
        {"ids": json.dumps(ids)},
    )
    return [
        Opening(i, lang, stored_day(day), title, vector, _prose(text, spans), json.loads(names))
        for i, lang, day, title, vector, text, spans, names in rows
    ]


def _prose(text: str, spans: str) -> str:
    return " ".join(text[start:stop] for start, stop in json.loads(spans))
