"""What two desks changed differently, in the analyst's words, and the analyst's pick."""

import json
from datetime import UTC, date, datetime
from typing import Any

from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.corpus.merges import Choice, Conflict
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.store.articles import articles
from tlsdesk.store.file.project import LARGEST_ID, Project
from tlsdesk.store.file.uids import clock
from tlsdesk.store.merge import versions, writers
from tlsdesk.store.merge.kinds import ARTICLE, DATE, ENTRY, KINDS, NAME_RULE, TOPIC
from tlsdesk.store.merge.versions import Item, Value
from tlsdesk.store.topics import topics

ERASURE = "erasure"
"""The kind of conflict in which another project has erased an article that this one holds."""
_ERASURE_CHOICES = (Choice("Keep it in this project"), Choice("Erase it here too, for good"))
_EARLIEST_CLOCK = 10**15


def conflicts(project: Project) -> list[Conflict]:
    return [conflict for _, conflict in by_item(project)]


def by_item(project: Project) -> list[tuple[Item, Conflict]]:
    """Without those inside what has since been deleted."""
    found = []
    for conflict_id, kind, key, owner, stored in project.rows("SELECT * FROM conflicts"):
        item, values = Item(kind, key, owner), json.loads(stored)
        if subject := _subject(project, item, values):
            choices = tuple(_choice(project, item, value, values) for value in values)
            erased = writers.article_id_of(project, key) if kind == ERASURE else None
            conflict = Conflict(conflict_id, subject, choices or _ERASURE_CHOICES, erased)
            found.append((item, conflict))
    return found


def _subject(project: Project, item: Item, values: list[dict[str, Any]]) -> str:
    if item.kind in (ERASURE, ARTICLE.name, DATE.name):
        if not (article_id := writers.article_id_of(project, item.key)):
            return ""
        title = articles.headers(project, [article_id])[article_id].title
        more = {ERASURE: ", erased in another project", DATE.name: ", a date in its text"}
        return f"Article “{title}”{more.get(item.kind, '')}"
    first = values[0]
    if not item.owner:
        what = "Topic" if item.kind == TOPIC.name else "Glossary spelling"
        return f"{what} “{first.get('spelling', first['name'])}”"
    sql = """SELECT t.name, l.lang, l.kind, l.name FROM topics t
             LEFT JOIN timelines l ON topic_id = t.id AND l.uid = :uid
             WHERE t.uid = :uid OR l.uid = :uid"""
    for topic, *timeline in project.rows(sql, {"uid": item.owner}):
        if item.kind == ENTRY.name:
            return f"{_when(first)} in the {_timeline(*timeline)} of {topic}"
        if item.kind == NAME_RULE.name:
            return f"Name “{first['spellings'][0]}” of {topic}"
        if "phrase" in first:
            return f"Keyword “{first['phrase']}” of {topic}"
        return f"The {_timeline(first['lang'], first['kind'], first['name'])} of {topic}"
    return ""


def _timeline(lang: str, kind: str, name: str) -> str:
    return f"{language_name(lang)} {kind}" + f" “{name}”" * bool(name)


def _when(value: dict[str, Any]) -> str:
    day, until = date.fromisoformat(value["day"]), articles.stored_day(value["until"])
    when = EntryDate(day, Precision(value["precision"]), until, bool(value["approximate"]))
    return when.spelled("en")


def _choice(project: Project, item: Item, value: Value, values: list[Value]) -> Choice:
    kind = KINDS[item.kind]
    history = reversed(versions.history(project, item).values())
    version = next((v for v in history if kind.same(v.value, value) and not v.is_touch), None)
    made, merged_from = "", ""
    if version:
        sql = "SELECT name FROM imports WHERE id = ?"
        merged_from = project.value(sql, (version.import_id,)) or ""
        if version.clock > _EARLIEST_CLOCK:
            made = datetime.fromtimestamp(version.clock // 10**6, UTC).isoformat()
    if value is None:
        return Choice("Deleted", merged_from, made)
    others = [other for other in values if other is not None]
    differing = [
        name for part in kind.parts for name in part if any(o[name] != value[name] for o in others)
    ]
    lines = [_said(name, value) for name in differing]
    if kind is ARTICLE and "text" in differing:
        shared = set.intersection(*(set(other["text"].split("\n")) for other in others))
        own = [line for line in value["text"].split("\n") if line not in shared]
        lines[-1:] = ["Paragraphs that only this version has:", *(own or ["none"])]
    if kind is ENTRY:
        lines = [value["text"], *(_said(name, value) for name in differing if name != "text")]
    return Choice("\n".join(dict.fromkeys(filter(None, lines))) or "Kept", merged_from, made)


def _said(name: str, value: dict[str, Any]) -> str:
    held = value[name]
    match name:
        case "value" if "spellings" in value:
            return f"{'Kind' if value['action'] == 'retype' else 'Name'}: {held}"
        case "day" | "precision" | "until" | "approximate":
            return f"Date: {_when(value)}"
        case "published" | "value":
            return f"Date: {held or 'none'}"
        case "lang":
            return f"Language: {language_name(held)}"
        case "method":
            return f"Method: {Method(**json.loads(held or '{}'))}"
        case "citations":
            return "\n".join(f"Cites: {quote}" for _, quote in held) or "Cites nothing"
        case "excludes":
            return "An exclusion" if held else "A keyword"
        case "unreviewed":
            return "Only proposed" if held else "Accepted"
        case "translated_by" | "translated_from" | "fault" | "shortened" | "edited" | "written_by":
            return ""
    return f"{name.capitalize()}: {held or 'none'}"


def item_of(project: Project, conflict: Conflict) -> Item:
    """Only if it is still as the analyst saw it."""
    if 0 < conflict.id <= LARGEST_ID:
        for item, held in by_item(project):
            if held == conflict:
                return item
    raise InputError("That conflict has been settled or has changed; look at the conflicts again")


def pick(project: Project, conflict: Conflict, choice: int) -> list[int]:
    """Inside an edit. Gives any article that it corrected."""
    item = item_of(project, conflict)
    stored = project.value(
        f"DELETE FROM conflicts WHERE {versions.IS_ITEM} RETURNING choices", item
    )
    value = json.loads(stored)[choice]
    if value and item.kind == ENTRY.name:  # So that a new run keeps this one.
        value["revised"] = clock(project.value("SELECT max(revised) FROM entries"))
    is_article = item.kind in (ARTICLE.name, DATE.name)
    article_id = writers.article_id_of(project, item.key) if is_article else None
    kind = KINDS[item.kind]
    held = kind.read(project, [item.key], "key").get(item, [])
    kind.write(project, item, kind.as_standing([] if value is None else [value], held))
    if value and item.kind == TOPIC.name:
        topic_id = writers.id_of(project, "topics", item.key) or 0
        topics.rename_topic(project, topic_id, topics.free_name(project, value["name"]))
    return [article_id] if article_id else []
