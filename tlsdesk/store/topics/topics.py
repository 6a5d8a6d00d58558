"""Topics, their articles and their keywords."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import count, starmap

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.store.articles.articles import EACH
from tlsdesk.store.file.project import Project
from tlsdesk.store.merge.versions import unused_uid
from tlsdesk.store.topics.keywords import write_keywords


def topic_key(name: str) -> str:
    """The folders `es/Libya` and `fr/libya` hold one topic."""
    return " ".join(name.casefold().split())


def find_topic(project: Project, name: str) -> int | None:
    found: int | None = project.value("SELECT id FROM topics WHERE key = ?", (topic_key(name),))
    return found


def ensure_topic(project: Project, name: str) -> int:
    """Two desks that make a topic of one name make one topic."""
    if found := find_topic(project, name):
        return found
    key, sql = topic_key(name), "INSERT INTO topics (name, key, uid) VALUES (?, ?, ?) RETURNING id"
    topic_id: int = project.value(sql, (name.strip(), key, unused_uid(project, "topics", key)))
    sql = "SELECT phrase, lang FROM waiting_keywords WHERE topic_key = ? ORDER BY rowid"
    write_keywords(project, topic_id, starmap(Keyword, project.rows(sql, (key,))))
    return topic_id


def keep_keywords_for(project: Project, name: str, new: Iterable[Keyword], import_id: int) -> None:
    """Until there is a topic of that name."""
    sql = "INSERT OR IGNORE INTO waiting_keywords VALUES (?, ?, ?, ?)"
    project.write_many(sql, ((topic_key(name), k.lang, k.phrase, import_id) for k in new))


def uid_of(project: Project, topic_id: int) -> int:
    if uid := project.value("SELECT uid FROM topics WHERE id = ?", (topic_id,)):
        return int(uid)
    raise InputError("The topic was deleted meanwhile, so the rest of this work was not saved")


def free_name(project: Project, name: str) -> str:
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if not find_topic(project, each))


def all_topics(project: Project) -> list[Topic]:
    counts: dict[int, dict[str, int]] = defaultdict(dict)
    with_outlets = set()
    for topic_id, lang, articles, has_outlets in project.rows(
        """SELECT topic_id, lang, articles, with_outlet FROM topic_counts
           WHERE articles ORDER BY articles DESC, lang"""
    ):
        counts[topic_id][lang] = articles
        if has_outlets:
            with_outlets.add(topic_id)
    return [
        Topic(topic_id, name, counts[topic_id], topic_id in with_outlets)
        for topic_id, name in project.rows("SELECT id, name FROM topics ORDER BY key")
    ]


def add_to_topic(project: Project, topic_id: int, article_id: int) -> bool:
    """False if the article was already there."""
    sql = "INSERT OR IGNORE INTO topic_articles VALUES (?, ?)"
    return bool(project.write(sql, (topic_id, article_id)))


def add_articles(project: Project, topic_id: int, ids: Sequence[int]) -> None:
    sql = f"INSERT OR IGNORE INTO topic_articles SELECT :topic, id FROM articles WHERE id IN {EACH}"
    project.write(sql, {"topic": topic_id, "ids": json.dumps(ids)})


def remove_articles(project: Project, topic_id: int, ids: Sequence[int]) -> None:
    sql = f"DELETE FROM topic_articles WHERE topic_id = :topic AND article_id IN {EACH}"
    project.write(sql, {"topic": topic_id, "ids": json.dumps(ids)})


def rename_topic(project: Project, topic_id: int, name: str) -> None:
    sql = "UPDATE topics SET name = ?, key = ? WHERE id = ?"
    project.write(sql, (name, topic_key(name), topic_id))


def delete_topic(project: Project, topic_id: int) -> None:
    """With its keywords and timelines. Its articles stay in the project."""
    project.write("DELETE FROM timelines WHERE topic_id = ?", (topic_id,))
    project.write("DELETE FROM topics WHERE id = ?", (topic_id,))


def keywords_of(project: Project, topic_id: int) -> tuple[str, ...]:
    """What a run looks for: neither the exclusions nor what awaits review."""
    sql = """SELECT DISTINCT phrase FROM keywords
             WHERE topic_id = ? AND NOT excludes AND NOT unreviewed ORDER BY phrase"""
    return tuple(phrase for (phrase,) in project.rows(sql, (topic_id,)))


def method_of(project: Project, topic_id: int) -> Method:
    return Method(
        **json.loads(project.value("SELECT method FROM topics WHERE id = ?", (topic_id,)) or "{}")
    )


def set_method(project: Project, topic_id: int, method: Method) -> None:
    """Only what differs from the default, so that the rest follows later releases."""
    default = asdict(Method())
    chosen = {part: value for part, value in asdict(method).items() if value != default[part]}
    project.write("UPDATE topics SET method = ? WHERE id = ?", (json.dumps(chosen), topic_id))
