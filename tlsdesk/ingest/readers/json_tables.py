"""A JSON file that holds a list of articles, as a table."""

from typing import Any

from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.parsers.columns import COLUMN_NAMES, field_columns, is_of_another
from tlsdesk.ingest.parsers.records import flattened
from tlsdesk.ingest.parsers.tables import check_shape, named_columns

_NESTING = 3
_RECORDS_TRIED = 100
_PEOPLE = ("users", "authors", "accounts", "profiles", "followers")


def json_rows(value: Any) -> list[list[str]]:
    """The header, and then a row for each record."""
    records = [flattened(r) if isinstance(r, dict) else {} for r in _records(value)]
    names = list(dict.fromkeys(key for record in records for key in record))
    if not any(names):
        raise InputError("it holds no list of articles")
    check_shape(len(records), len(names))
    return [names, *([record.get(name, "") for name in names] for record in records)]


def _records(value: Any, depth: int = _NESTING) -> list[Any]:
    match value:
        case [list(names), *rows] | {"columns": list(names), "data": list(rows)}:
            lists = (row if isinstance(row, list) else [] for row in rows)
            return [dict(zip(map(str, names), row, strict=False)) for row in lists]
        case list():
            return value if any(isinstance(item, dict) for item in value) else []
        case dict() if depth:
            return _records_within(value, depth)
    return []


def _records_within(value: dict[str, Any], depth: int) -> list[Any]:
    named = named_columns(list(value), COLUMN_NAMES)
    parts = list(value.values())
    if "text" in named and len(named) > 1 and all(isinstance(p, dict | list) for p in parts):
        # A column under each name, as pandas writes by default.
        columns = {k: p if isinstance(p, dict) else dict(enumerate(p)) for k, p in value.items()}
        rows = dict.fromkeys(row for column in columns.values() for row in column)
        check_shape(len(rows), len(columns))
        return [{name: column.get(row) for name, column in columns.items()} for row in rows]
    if parts and all(_is_article(part) for part in parts[:_RECORDS_TRIED]):
        return parts  # Under their ids.
    # Beside its articles, a service may list their authors, who have descriptions and dates too.
    lists = (
        (not is_of_another(key), found)
        for key, part in value.items()
        if key.casefold() not in _PEOPLE and (found := _records(part, depth - 1))
    )
    _, inner = max(lists, key=lambda f: (f[0], _likeness(f[1][0]), len(f[1])), default=(False, []))
    if "message" in value and _likeness(value)[1] == 1:
        return inner  # It is what a service says of the request.
    is_one = _is_article(value) and not (
        inner and _is_article(inner[0]) and _length(inner) > _length([value])
    )
    return [value] if is_one else inner


def _is_article(record: Any) -> bool:
    return _likeness(record)[0]


def _likeness(record: Any) -> tuple[bool, int]:
    """Whether it has a text, and how many fields of an article."""
    found = field_columns(list(flattened(record)) if isinstance(record, dict) else [])
    return bool(found["text"]), sum(map(bool, found.values()))


def _length(records: list[Any]) -> int:
    """A feed has a description and a list of articles; an article, a text and a list of tags."""
    return sum(len(text) for r in records if isinstance(r, dict) for text in flattened(r).values())
