"""Make an item's rows hold these values. With none, it is deleted.

One whose topic, timeline or article the project lacks is passed over.
"""

import json
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from tlsdesk.store.articles import articles, corrections
from tlsdesk.store.articles.corrections import MentionCorrection
from tlsdesk.store.file.project import Project
from tlsdesk.store.merge.versions import Item
from tlsdesk.text.offsets import follow_quote

Values = list[dict[str, Any]]

CONTEXT = 40
"""Characters on each side of a corrected date, by which it is found in another desk's text."""
TIMELINE_COLUMNS = (
    *("kind", "lang", "created", "made_with", "settings", "notices", "import_digest", "name"),
    "position",
)
ENTRY_COLUMNS = (
    *("day", "precision", "until", "approximate", "drafted_day", "status", "note", "text", "lang"),
    *("translated_by", "translated_from", "fault", "edited", "unreviewed", "origin", "revised"),
    *("importance", "novelty", "position", "tags", "shortened", "written_by"),
)


def id_of(project: Project, table: str, uid: int | str) -> int | None:
    found: int | None = project.value(f"SELECT id FROM {table} WHERE uid = ?", (int(uid),))
    return found


def article_id_of(project: Project, key: str) -> int | None:
    identity = bytes.fromhex(key.partition("/")[0])
    found: int | None = project.value("SELECT id FROM articles WHERE identity = ?", (identity,))
    return found


def _put(project: Project, table: str, row_id: int | None, row: dict[str, Any] | None) -> int:
    if row is None:
        project.write(f"DELETE FROM {table} WHERE id = ?", (row_id,))
        return 0
    columns, places = ", ".join(row), ", ".join(f":{column}" for column in row)
    sql = f"INSERT INTO {table} ({columns}) VALUES ({places})"
    if row_id:
        sql = f"UPDATE {table} SET ({columns}) = ({places}) WHERE id = {row_id}"
    return int(project.value(f"{sql} RETURNING id", row))


def topic(project: Project, item: Item, values: Values) -> None:
    """Its key is left for `name_topics`, since another may be about to give the name up."""
    topic_id = id_of(project, "topics", item.key)
    if not values:
        project.write("DELETE FROM timelines WHERE topic_id = ?", (topic_id,))
    row = values[0] | {"uid": int(item.key), "key": f"\n{item.key}"} if values else None
    _put(project, "topics", topic_id, row)


def article(project: Project, item: Item, values: Values) -> None:
    if values and (article_id := article_id_of(project, item.key)):
        before = articles.article(project, article_id)
        read: dict[str, Any] = values[0] | {
            "published": articles.stored_day(values[0]["published"])
        }
        corrections.rewrite(project, before, replace(before, **read))


def mention(project: Project, item: Item, values: Values) -> None:
    if not (article_id := article_id_of(project, item.key)):
        return
    uid, before = int(item.key.partition("/")[2]), articles.article(project, article_id)
    held = corrections.mention_corrections(project, article_id)
    kept = [each for each in held if each.uid != uid]
    for value in values:
        context, start = value["context"], value["offset"]
        words = context[start : start + value["length"]]
        span = next((each[:2] for each in held if each.uid == uid), None)
        span = span or follow_quote(words, start, context, before.text)
        if span and not any(each.overlaps(span) for each in kept):
            kept.append(MentionCorrection(*span, value["value"], uid))
    corrections.write_mention_corrections(project, article_id, kept)


def flag(name: str, project: Project, item: Item, values: Values) -> None:
    sql = f"UPDATE articles SET {name} = ? WHERE identity = ?"
    project.write(sql, (bool(values), bytes.fromhex(item.key)))


def member(project: Project, item: Item, values: Values) -> None:
    pair = "SELECT t.id, a.id FROM topics t, articles a WHERE uid = ? AND identity = ?"
    sql = f"DELETE FROM topic_articles WHERE (topic_id, article_id) = ({pair})"
    if values:
        sql = f"INSERT OR IGNORE INTO topic_articles {pair}"
    project.write(sql, (item.owner, bytes.fromhex(item.key)))


def keyword(project: Project, item: Item, values: Values) -> None:
    if topic_id := id_of(project, "topics", item.owner):
        lang, _, phrase = item.key.partition("/")
        sql = "SELECT id FROM keywords WHERE topic_id = ? AND lang = ? AND casefold(phrase) = ?"
        ids = [row_id for (row_id,) in project.rows(sql, (topic_id, lang, phrase))]
        for row_id, value in reversed(list(zip_longest(ids, values))):
            _put(
                project, "keywords", row_id, value and value | {"topic_id": topic_id, "lang": lang}
            )


def spelling(project: Project, item: Item, values: Values) -> None:
    lang, _, spelt = item.key.partition("/")
    wanted = {value["name"]: [value["spelling"]] for value in values}
    sql = "SELECT id, name, variants FROM glossary WHERE lang = ? ORDER BY id"
    for row_id, name, stored in project.rows(sql, (lang,)):
        held = json.loads(stored)
        variants = [each for each in held if each.casefold() != spelt] + wanted.pop(name, [])
        if variants != held:
            row = {"variants": json.dumps(variants)} if variants else None
            _put(project, "glossary", row_id, row)
    for name, variants in wanted.items():
        _put(
            project,
            "glossary",
            None,
            {"name": name, "variants": json.dumps(variants), "lang": lang},
        )


def name_rule(project: Project, item: Item, values: Values) -> None:
    if topic_id := id_of(project, "topics", item.owner):
        own, row = {"topic_id": topic_id, "key": item.key}, None
        for value in values:
            row = value | own | {"spellings": json.dumps(value["spellings"], ensure_ascii=False)}
        sql = "SELECT id FROM name_rules WHERE topic_id = :topic_id AND key = :key"
        _put(project, "name_rules", project.value(sql, own), row)


def timeline(project: Project, item: Item, values: Values) -> None:
    if not (topic_id := id_of(project, "topics", item.owner)):
        return
    row = None
    for value in values:
        row = value | {"uid": int(item.key), "topic_id": topic_id}
        row["adopted"] = json.dumps(value["adopted"])
        twin = """SELECT 1 FROM timelines WHERE uid != :uid
                  AND (topic_id, lang, import_digest) = (:topic_id, :lang, :import_digest)"""
        if project.value(twin, row):
            row["import_digest"] = None
    _put(project, "timelines", id_of(project, "timelines", item.key), row)


def entry(project: Project, item: Item, values: Values) -> None:
    if not (timeline_id := id_of(project, "timelines", item.owner)):
        return
    own = {"timeline_id": timeline_id, "uid": int(item.key)}
    sql = "SELECT id FROM entries WHERE timeline_id = :timeline_id AND uid = :uid ORDER BY id"
    for row_id, value in zip_longest((found for (found,) in project.rows(sql, own)), values):
        row = value and own | {column: value[column] for column in ENTRY_COLUMNS}
        if row_id := _put(project, "entries", row_id, row):
            project.write("DELETE FROM citations WHERE entry_id = ?", (row_id,))
            for key, quote in value["citations"]:
                _cite(project, row_id, key, quote, value["starts"].get(f"{key}{len(quote)}", 0))


def _cite(project: Project, entry_id: int, key: str, quote: str, start: int) -> None:
    """This project's text of the article may have been corrected."""
    if article_id := article_id_of(project, key):
        text = articles.article(project, article_id).text
        span = (start, start + len(quote)) if text.startswith(quote, start) else None
        span = span or follow_quote(quote, start, text, text)
        start = span[0] if span else start
        row = {"entry_id": entry_id, "article_id": article_id, "quote": quote, "lost": not span}
        _put(project, "citations", None, row | {"start": start, "stop": start + len(quote)})
