"""Put each article in a group with its copies, at a cost that the project's size does not raise.

A group bears the exact key of the article that founded it. Only founders are filed under their
likeness keys, so every member is near the founder, and a story that grows by the hour does not
chain into one group.
"""

from collections import Counter
from collections.abc import Sequence

from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.store.articles.articles import stored_day
from tlsdesk.store.file.project import Project
from tlsdesk.text.likeness import Copy, are_near_duplicates

_LATEST_UNDER_A_KEY = 8
_MOST_COMPARED = 3


def regroup(project: Project, article_id: int, analysis: Analysis) -> None:
    """The article's text, title, date and language must be stored already."""
    project.write("DELETE FROM likeness WHERE article_id = ?", (article_id,))
    twins = _filed_under(project, [analysis.exact_key])
    copied = twins[0] if twins else _near_duplicate(project, article_id, analysis)
    sql = "SELECT duplicate_group FROM articles WHERE id = ?"
    group = project.value(sql, (copied,)) if copied else analysis.exact_key
    keys = [analysis.exact_key, *(analysis.likeness_keys if group == analysis.exact_key else ())]
    project.write_many(
        "INSERT OR IGNORE INTO likeness VALUES (?, ?)", ((key, article_id) for key in keys)
    )
    project.write(
        "UPDATE articles SET duplicate_group = :group WHERE id = :id AND duplicate_group != :group",
        {"group": group, "id": article_id},
    )


def has_copies(project: Project, topic_id: int, article_id: int) -> bool:
    """Whether the topic holds an article of its group that arrived before it."""
    sql = """SELECT 1 FROM articles CROSS JOIN topic_articles ON article_id = id
             WHERE duplicate_group = (SELECT duplicate_group FROM articles WHERE id = :id)
               AND id < :id AND topic_id = :topic LIMIT 1"""
    return bool(project.value(sql, {"id": article_id, "topic": topic_id}))


def _filed_under(project: Project, keys: Sequence[int]) -> list[int]:
    latest = f"""SELECT * FROM (SELECT article_id FROM likeness WHERE key = ?
                                ORDER BY article_id DESC LIMIT {_LATEST_UNDER_A_KEY})"""
    rows = project.rows(" UNION ALL ".join([latest] * len(keys)), keys) if keys else []
    return [found for (found,) in rows]


def _near_duplicate(project: Project, article_id: int, analysis: Analysis) -> int | None:
    met = Counter(_filed_under(project, analysis.likeness_keys))
    if not met:
        return None
    copy = _copy(project, article_id)
    likeliest = (found for found, _ in met.most_common(_MOST_COMPARED))
    return next((i for i in likeliest if are_near_duplicates(copy, _copy(project, i))), None)


def _copy(project: Project, article_id: int) -> Copy:
    [(text, title, published, lang)] = project.rows(
        """SELECT text, title, published, lang FROM articles JOIN article_texts ON article_id = id
           WHERE id = ?""",
        (article_id,),
    )
    return Copy(text, title, stored_day(published), lang)
