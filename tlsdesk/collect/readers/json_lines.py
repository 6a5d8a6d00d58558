"""Articles as JSON Lines, which includes news-tls's `articles.jsonl`."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any, TypeVar
from urllib.parse import urlsplit

from tlsdesk.collect.findings import Finding, FoundArticle
from tlsdesk.collect.places import folder_place
from tlsdesk.collect.source import Source, checked_article_text
from tlsdesk.dates.standalone import read_day, shown_order
from tlsdesk.domain.documents import Document
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.imports import Problem
from tlsdesk.domain.languages import find_language
from tlsdesk.text.decoding import tidy

Read = TypeVar("Read")

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_NUMERIC_DAY = re.compile(r'"(\d\d?[-/.]\d\d?[-/.]\d{2,4})[" ,]')
_ONE_LAID_OUT_VALUE = re.compile(r"\s*[\[{] *[\r\n]")
_MAX_BAD_LINES = 1000
_FIELDS = {
    "text": ("text", "body", "content"),
    "title": ("title", "headline"),
    "published": ("published", "date", "time", "publishedat", "publisheddate", "pubdate"),
    "lang": ("lang", "language"),
    "url": ("url", "link"),
    "outlet": ("outlet", "source", "publisher"),
    "topic": ("topic",),
}


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON ({error.msg} at column {error.colno})") from error
    except (RecursionError, ValueError) as error:
        raise InputError("JSON that is nested too deeply, or has too long a number") from error


def each_line(
    source: Source, text: str, read: Callable[[str, str], Read]
) -> Iterator[Read | Problem]:
    """Call `read(line, its name)` for each line. A bad line costs only itself."""
    if _ONE_LAID_OUT_VALUE.match(text):
        raise InputError("one JSON value over many lines; JSON Lines has a whole record a line")
    bad = seen = 0
    for number, found in enumerate(_LINE.finditer(text), 1):
        if not (line := found[0].strip()):
            continue
        source.share_read = found.end() / len(text)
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


def record_fields(record: Any) -> dict[str, str]:
    """The fields that we know, under our own names, whatever their letter case or spacing."""
    if not isinstance(record, dict):
        raise InputError("not a JSON object")
    given = {re.sub(r"[\s_-]", "", key.casefold()): value for key, value in record.items()}
    fields = {}
    for field, names in _FIELDS.items():
        value = next((given[name] for name in names if given.get(name) not in (None, "")), "")
        if isinstance(value, list) and all(isinstance(part, str) for part in value):
            value = "\n".join(value)
        if isinstance(value, dict | list | bool):
            if field in ("text", "published"):
                raise InputError(f"its {field} field is not text")
            value = ""
        fields[field] = str(value)
    return fields


def day_order(text: str) -> bool | None:
    return shown_order(set(_NUMERIC_DAY.findall(text)))


def record_day(written: str, lang: str | None, day_first: bool | None = None) -> date | None:
    """No date, or a word such as "unknown", leaves an article undated. A wrong date is an error."""
    day = read_day(written, lang, day_first)
    if day is None and any(map(str.isdigit, written)):
        raise InputError(f"'{written[:40]}' is not a whole date; write it as YYYY-MM-DD")
    return day


def read_json_lines(source: Source) -> Iterator[Finding]:
    text, _ = source.read()
    stem = source.path.name.partition(".")[0]
    folders = list(source.path.parent.parts[1:])
    is_named_for_contents = stem.casefold() == "articles" or len(stem) == 2
    place = folder_place(folders if is_named_for_contents else [*folders, stem])
    day_first = day_order(text)

    def read(line: str, name: str) -> FoundArticle:
        fields = {field: tidy(value) for field, value in record_fields(parse_json(line)).items()}
        if not any(fields.values()):
            raise InputError("it has no text field")
        lang = source.lang or find_language(fields["lang"])
        document = Document(
            checked_article_text(fields["text"] or fields["title"]),
            name,
            hashlib.sha256(line.encode(errors="replace")).hexdigest(),
            title=" ".join(fields["title"].split()),
            published=record_day(fields["published"], lang, day_first),
            lang=lang,
            folder_lang=place.lang,
            url=fields["url"],
            outlet=" ".join(fields["outlet"].split()) or _host(fields["url"]),
        )
        return FoundArticle(source.topic or fields["topic"] or place.topic, document)

    yield from each_line(source, text, read)


def _host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""
