"""An article given as named fields: a row of a table, or a JSON object."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Any

from tlsdesk.dates.arithmetic import is_news_year, spreadsheet_day
from tlsdesk.dates.calendars import Calendar
from tlsdesk.dates.field_dates import read_day
from tlsdesk.domain.corpus.documents import Capture, Document
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import find_language, locale_of
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.files.paths import PathFacts, folder_facts
from tlsdesk.ingest.files.source import Source, checked_article_text
from tlsdesk.ingest.findings import FoundArticle
from tlsdesk.ingest.parsers.markup import without_tags
from tlsdesk.text.decoding import tidy
from tlsdesk.text.folding import fold
from tlsdesk.text.language import identify_language
from tlsdesk.text.links import host
from tlsdesk.text.repair import is_misread

_NESTING = 2
_NAMED_FOR_CONTENTS = ("articles", "result", "messages", "repo")
_NINJS_LISTS = {"headlines": "headline", "bodies": "body", "descriptions": "description"}
_PLAIN_DAY = re.compile(r"[\d/.-]*(?:19|20)\d\d[\d/.:+TZ -]*|\d{9,}(?:\.\d+)?|", re.ASCII)
# As Twitter and C's `ctime` write it, with the year last.
_YEAR_AFTER_TIME = re.compile(r"\w{3} (\w{3}) +(\d\d?) \d\d:\d\d:\d\d (?:\S+ )?(\d{4})")
_LONG_NUMBER = re.compile(r"\d{3}")


def flattened(record: dict[str, Any], depth: int = _NESTING) -> dict[str, str]:
    """`{"source": {"name": …}}` has the field `source.name`. A list of texts is one text."""
    flat: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            inner = flattened(value, depth - 1) if depth else {}
            flat |= {f"{key}.{name}": text for name, text in inner.items()}
        elif isinstance(value, list):
            if all(isinstance(part, str) for part in value):
                flat[key] = "\n".join(value)
            elif key in _NINJS_LISTS and isinstance(value[0], dict):
                flat[_NINJS_LISTS[key]] = str(value[0].get("value") or "")
        elif not isinstance(value, bool):
            flat[key] = "" if value is None else str(value)
    return flat


def date_language(
    written: str, lang: str | None, text: str, expected: str | None = None
) -> str | None:
    """The text's, if none is stated and the date may depend on it for its months or calendar."""
    return lang or (None if _PLAIN_DAY.fullmatch(written) else identify_language(text, expected))


def record_day(
    written: str, lang: str | None, day_first: bool | None = None, calendar: Calendar | None = None
) -> date | None:
    """No date, or a word such as "unknown", leaves an article undated. A wrong date is an error."""
    if found := _YEAR_AFTER_TIME.fullmatch(written):
        written, lang = found.expand(r"\2 \1 \3"), "en"
    day = spreadsheet_day(written) or read_day(written, lang, day_first, calendar)
    if day is None and any(map(str.isdigit, written)):
        raise InputError(f"'{written[:40]}' is not a whole date; write it as YYYY-MM-DD")
    # Databases write the calendar's first or last year for "unknown".
    if day is None or day.year in (date.min.year, date.max.year):
        return None
    if not is_news_year(day.year):
        raise InputError(f"'{written[:40]}' is in no year of news; is it of another calendar?")
    # Other dates may lie a little ahead, but nothing was published next year.
    is_last_century = day.year > date.today().year and not _LONG_NUMBER.search(written)
    return day.replace(year=day.year - 100) if is_last_century else day


def named_language(name: str) -> str | None:
    """Also "Français" and "anglais", as databases and analysts write them."""
    return find_language(name) or (_languages_by_name().get(fold(name.strip())) if name else None)


@cache
def _languages_by_name() -> dict[str, str]:
    return {
        fold(name): code
        for written_in in ("ru", "pt", "de", "it", "fr", "es")
        for code, name in locale_of(written_in).languages.items()
        if len(code) == 2
    }


def facts_by_name(source: Source) -> PathFacts:
    """A file of records is named for its topic, unless its name says only what it holds."""
    stem = source.file_name.partition(".")[0]
    folders = list(source.path.parent.parts[1:])
    is_named_for_contents = stem.casefold() in _NAMED_FOR_CONTENTS or len(stem) == 2
    return folder_facts(folders if is_named_for_contents else [*folders, stem])


def record_article(
    source: Source,
    name: str,
    capture: Capture,
    place: PathFacts,
    fields: Mapping[str, str],
    day_first: bool | None,
    calendar: Calendar | None = None,
) -> FoundArticle:
    lang = source.lang or named_language(fields["lang"])
    given, title, url = fields["text"], fields["title"], one_line(fields["url"])
    # What needs repair is tidied after it.
    title = title if is_misread(title) else one_line(title)
    text = given if is_misread(given) and "<" not in given[:100] else without_tags(given)
    written = fields["published"].strip()
    written_in = date_language(written, lang, text or title, place.lang)
    document = Document(
        checked_article_text(text or title),
        name,
        capture.sha256,
        title=title,
        published=record_day(written, written_in, day_first, calendar),
        lang=lang,
        folder_lang=place.lang,
        url=url,
        outlet=one_line(fields["outlet"]) or host(url),
        capture=capture,
        as_given=(tidy(given), one_line(title)) if "<" in given[:100] else None,
    )
    return FoundArticle(source.topic or one_line(fields["topic"]) or place.topic, document)
