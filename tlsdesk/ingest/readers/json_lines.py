"""Articles as JSON Lines, which includes news-tls's `articles.jsonl`."""

import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from tlsdesk.dates.field_dates import shown_order
from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.domain.corpus.imports import AmbiguousDateError, Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.findings import Finding, failure
from tlsdesk.ingest.parsers.columns import field_columns
from tlsdesk.ingest.parsers.records import facts_by_name, flattened, record_article
from tlsdesk.ingest.readers.posts import post_articles, posts_in
from tlsdesk.text.decoding import Lines

Read = TypeVar("Read")

_NUMERIC_DAY = re.compile(r'"(\d\d?[-/.]\d\d?[-/.]\d{2,4})[" ,]')
_ONE_LAID_OUT_VALUE = re.compile(r"\s*[\[{] *[\r\n]")
_MAX_BAD_LINES = _LINES_A_REPORT = 1000


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, " * (error.lineno > 1) + f"column {error.colno}"
        raise InputError(f"not valid JSON ({error.msg} at {where})") from error
    except (RecursionError, ValueError) as error:
        raise InputError("JSON that is nested too deeply, or has too long a number") from error


def each_line(
    source: Source, text: Lines, read: Callable[[str, str], Read]
) -> Iterator[Read | Problem]:
    """Call `read(line, its name)` for each line. A bad line costs only itself."""
    if _ONE_LAID_OUT_VALUE.match(text.opening()):
        raise InputError("one JSON value over many lines; JSON Lines has a whole record a line")
    bad = seen = 0
    for number, written in enumerate(text, 1):
        if not (line := written.strip()):
            continue
        source.share_read = text.share_read
        seen += 1
        name = f"{source.name}, line {number}"
        try:
            yield read(line.removeprefix("\ufeff"), name)
        except InputError as error:
            yield Problem(name, str(error))
            bad += 1
            if bad == seen == _MAX_BAD_LINES:
                raise InputError(f"given up after its first {bad:,} lines all failed") from error
    if not seen:
        raise InputError("it is empty")


def record_fields(record: Any, chosen: dict[str, str] | None = None) -> dict[str, str]:
    """The fields that we know, under our own names, whatever their letter case or spacing."""
    if not isinstance(record, dict):
        raise InputError("not a JSON object")
    given = flattened(record)
    keys = _keys_of_fields(tuple(given), tuple((chosen or {}).items()))
    return {field: next(filter(None, map(given.get, found)), "") for field, found in keys.items()}


@lru_cache(maxsize=256)
def _keys_of_fields(
    keys: tuple[str, ...], chosen: tuple[tuple[str, str], ...]
) -> dict[str, list[str]]:
    columns = field_columns(keys, dict(chosen))
    return {field: [keys[at] for at in places] for field, places in columns.items()}


def day_order(text: Lines, progress: Progress = silent) -> bool | None:
    days = set()
    for number, line in enumerate(text):
        days.update(_NUMERIC_DAY.findall(line))
        if number % _LINES_A_REPORT == 0:
            progress("Reading", 0, 0)
    return shown_order(days)


def read_json_lines(source: Source, text: Lines, capture: Capture) -> Iterator[Finding]:
    place, shown = facts_by_name(source), day_order(text, source.progress)
    day_first = source.day_first if shown is None else shown
    chosen = {field: str(name or "") for field, name in source.choices.columns.items()}

    def read(line: str, name: str) -> list[Finding]:
        record = parse_json(line)
        if not chosen and (posts := posts_in(record)):
            return list(post_articles(source, name, capture, posts, is_line=True))
        fields = record_fields(record, chosen)
        if not any(fields.values()):
            raise InputError("it has no text field")
        try:
            return [record_article(source, name, capture, place, fields, day_first)]
        except AmbiguousDateError as error:
            return failure(source.name, name, error)

    for found in each_line(source, text, read):
        yield from [found] if isinstance(found, Problem) else found
