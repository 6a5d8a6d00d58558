"""The kinds of item that are merged, and how each is read from a project and written to one."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tlsdesk.store.articles.articles import EACH
from tlsdesk.store.file.project import Project
from tlsdesk.store.file.row_changes import as_json
from tlsdesk.store.merge import writers
from tlsdesk.store.merge.variants import Shape
from tlsdesk.store.merge.versions import Item, Value, Version

Values = dict[Item, list[dict[str, Any]]]
"""Only an entry in conflict has more than one."""


@dataclass(frozen=True, kw_only=True)
class Kind(Shape):
    name: str
    rows: str
    """A query for `id, key, owner, value`."""
    sources: Mapping[str, Sequence[str]]
    """For each table that it is kept in: the column that holds `id`, then any that matter."""
    write: Callable[[Project, Item, list[dict[str, Any]]], None]
    owner: str = ""
    is_analysts: Callable[[dict[str, Any]], object] = lambda _: True
    """Whether a value with no history may be an analyst's work, and not only the machine's."""

    own_fields: tuple[str, ...] = ()
    """They belong to the item where it stands, and are not taken from its versions."""

    def as_standing(
        self, values: list[dict[str, Any]], held: list[dict[str, Any]]
    ) -> list[dict[str, Any]]:
        return [
            v | {name: row[name] for row in held[:1] for name in self.own_fields} for v in values
        ]

    def read(
        self, project: Project, among: Collection[Any] | None = None, by: str = "id"
    ) -> Values:
        found: Values = defaultdict(list)
        chosen = "1" if among is None else f"{by} IN {EACH}"
        for key, owner, value in project.rows(
            f"SELECT key, owner, value FROM ({self.rows}) WHERE {chosen} ORDER BY id",
            {"ids": json.dumps(list(among or ()))},
        ):
            found[Item(self.name, key, owner)].append(json.loads(value))
        return {i: held if self.shows_variants else held[:1] for i, held in found.items()}

    def first_version(self, value: Value) -> Version:
        by_hand = value is not None and bool(self.is_analysts(value))
        return Version(self.first_stamp(value), (), value, by_hand=by_hand)


def _value(table: str, columns: Sequence[str], more: str = "") -> str:
    fields = [*(as_json(table, column) for column in columns), *filter(None, [more])]
    return f"json_object({', '.join(fields)}) AS value"


TOPIC = Kind(
    name="topic",
    parts=(("name",), ("method",)),
    holds_others=True,
    rows=f"""SELECT id, CAST(uid AS TEXT) AS key, 0 AS owner,
             {_value("topics", ["name"], "'method', nullif(method, '{}')")} FROM topics""",
    sources={"topics": ["id"]},
    write=writers.topic,
    is_analysts=lambda value: value["method"],
)
ARTICLE = Kind(
    name="article",
    parts=(("title",), ("published",), ("lang",), ("outlet",), ("text",)),
    rows=f"""SELECT id, hex(identity) AS key, 0 AS owner,
             {_value("a", ["title", "published", "lang", "outlet", "corrected"], "'text', text")}
             FROM articles a CROSS JOIN article_texts ON article_id = id""",
    sources={
        "articles": ["id", "title", "published", "lang", "outlet"],
        "article_texts": ["article_id"],
    },
    write=writers.article,
    is_analysts=lambda _: False,
)
DATE = Kind(
    name="date",
    parts=(("value",),),
    rows=f"""SELECT a.id, hex(identity) || '/' || uid AS key, 0 AS owner, json_object(
                 'value', value, 'offset', min(start, {writers.CONTEXT}), 'length', stop - start,
                 'context', substr(text, max(0, start - {writers.CONTEXT}) + 1,
                                   min(start, {writers.CONTEXT}) + stop - start + {writers.CONTEXT})
             ) AS value FROM mention_corrections m JOIN articles a ON a.id = m.article_id
             JOIN article_texts t ON t.article_id = a.id""",
    sources={"mention_corrections": ["article_id"]},
    write=writers.mention,
)
STAR, EXCLUSION = (
    Kind(
        name=flag,
        rows=f"""SELECT id, hex(identity) AS key, 0 AS owner, '{{}}' AS value
                 FROM articles WHERE {flag}""",
        sources={"articles": ["id", flag]},
        write=partial(writers.flag, flag),
    )
    for flag in ("starred", "excluded")
)
MEMBER = Kind(
    name="member",
    owner="topic",
    rows="""SELECT a.id, hex(identity) AS key, uid AS owner, '{}' AS value FROM articles a
            CROSS JOIN topic_articles ON article_id = a.id JOIN topics t ON t.id = topic_id""",
    sources={"topic_articles": ["article_id"]},
    write=writers.member,
)
KEYWORD = Kind(
    name="keyword",
    owner="topic",
    parts=(("excludes",), ("unreviewed",), ("phrase",)),
    rows=f"""SELECT t.id, lang || '/' || casefold(phrase) AS key, uid AS owner,
             {_value("k", ["phrase", "excludes", "unreviewed"])}
             FROM keywords k JOIN topics t ON t.id = topic_id""",
    sources={"keywords": ["topic_id"]},
    write=writers.keyword,
    is_analysts=lambda value: value["excludes"],
)
SPELLING = Kind(
    name="spelling",
    parts=(("name",),),
    rows="""SELECT g.id, lang || '/' || casefold(v.value) AS key, 0 AS owner,
            json_object('name', name, 'spelling', v.value) AS value
            FROM glossary g, json_each(variants) v""",
    sources={"glossary": ["id"]},
    write=writers.spelling,
)
NAME_RULE = Kind(
    name="name rule",
    owner="topic",
    parts=(("value",),),
    rows=f"""SELECT r.id, r.key, uid AS owner,
             {_value("r", ["action", "value"], "'spellings', json(spellings)")}
             FROM name_rules r JOIN topics t ON t.id = topic_id""",
    sources={"name_rules": ["id"]},
    write=writers.name_rule,
)
TIMELINE = Kind(
    name="timeline",
    owner="topic",
    parts=(("name",), ("lang",)),
    holds_others=True,
    rows=f"""SELECT l.id, CAST(l.uid AS TEXT) AS key, t.uid AS owner,
             {_value("l", writers.TIMELINE_COLUMNS, "'adopted', json(adopted)")}
             FROM timelines l JOIN topics t ON t.id = topic_id""",
    sources={"timelines": ["id"]},
    write=writers.timeline,
    own_fields=("position",),
    is_analysts=lambda value: value["name"],
)
_CITED = """FROM (SELECT * FROM citations WHERE entry_id = e.id ORDER BY id)
            CROSS JOIN articles a ON a.id = article_id"""
_CITATIONS = f"""
    'citations', json((SELECT json_group_array(json_array(hex(identity), quote)) {_CITED})),
    'starts', json((SELECT json_group_object(hex(identity) || length(quote), start) {_CITED}))"""
ENTRY = Kind(
    name="entry",
    owner="timeline",
    parts=(
        (
            *("text", "lang", "translated_by", "translated_from", "fault", "shortened", "edited"),
            "written_by",
        ),
        ("day", "precision", "until", "approximate"),
        ("status",),
        ("note",),
        ("citations",),
        ("tags",),
    ),
    later_fields=(
        "tags",
        "shortened",
        "written_by",
    ),
    shows_variants=True,
    revision="revised",
    rows=f"""SELECT e.id, CAST(e.uid AS TEXT) AS key, l.uid AS owner,
             {_value("e", writers.ENTRY_COLUMNS, _CITATIONS)}
             FROM entries e JOIN timelines l ON l.id = timeline_id""",
    sources={"entries": ["id"], "citations": ["entry_id"]},
    write=writers.entry,
    own_fields=("position", "importance", "novelty"),
    is_analysts=lambda value: value["origin"] or value["edited"] or not value["citations"],
)

KINDS = {
    kind.name: kind
    for kind in (
        *(TOPIC, ARTICLE, DATE, STAR, EXCLUSION, MEMBER),
        *(KEYWORD, SPELLING, NAME_RULE, TIMELINE, ENTRY),
    )
}
"""Each after those that it needs."""
