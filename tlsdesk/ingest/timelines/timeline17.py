"""A ground truth in the Timeline17 format: a date, a sentence a line, then a line of hyphens."""

import re
from collections.abc import Iterator
from datetime import date

from tlsdesk.dates.typed_dates import read_entry_date
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.ingest.files.paths import reference_facts
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.findings import Finding, FoundGroundTruth
from tlsdesk.ingest.timelines.entries import Dates
from tlsdesk.text.decoding import tidy
from tlsdesk.text.language import identify_language

_RULE = re.compile(r"[-–—_=]{3,}")
_AFTER_A_DATE = re.compile(r" ?:(?:\s+|$)|\t+| [–—-] ")
_ONLY_DIGITS = re.compile(r"[\d\-/._]{6,10}")


def ground_truth(
    source: Source, topic: str, folder_lang: str | None, lines: list[tuple[EntryDate, str]]
) -> FoundGroundTruth:
    if not lines:
        raise InputError("it holds no dated entries")
    lang = source.lang or identify_language("\n".join(text for _, text in lines), folder_lang)
    in_order = sorted(lines, key=lambda line: line[0].day)
    entries = [Entry(when.day, text, lang).dated(when) for when, text in in_order]
    return FoundGroundTruth(source.topic or topic, lang, entries)


def _dated_line(line: str, dates: Dates, lang: str) -> tuple[EntryDate | None, str]:
    """As people type them, with no rules: a date may stand on any line, or open one."""
    written, *rest = _AFTER_A_DATE.split(line, maxsplit=1)
    # With a leap year near, since only whether it reads as a date matters.
    if not read_entry_date(written, lang, near=date(2012, 6, 30)):
        return None, line
    if (when := dates.find(written)) is None:
        raise InputError(f"'{written}' has no year; add it, or paste the text as a chronology")
    return when, "".join(rest)


def read_timeline17(source: Source) -> Iterator[Finding]:
    place = reference_facts(source.path)
    lines = [line.strip() for line in tidy(source.read_text()).split("\n")]
    dates = Dates((line.rstrip(":") for line in lines), source.lang or place.lang, source.day_first)
    dated: list[tuple[EntryDate, str]] = []
    has_rules = any(map(_RULE.fullmatch, lines))
    day, after_rule, after_gap = None, False, True
    for number, line in enumerate(lines, 1):
        if not line or _RULE.fullmatch(line):
            after_rule, after_gap = after_rule or bool(line), True
            continue
        try:
            may_be_day = after_gap or day is None or _ONLY_DIGITS.fullmatch(line)
            named = dates.find(line.rstrip(":")) if may_be_day else None
            if named is None and not has_rules:
                named, line = _dated_line(line, dates, source.lang or place.lang or "en")
            elif named:
                line = ""
            if named is None and after_rule and dated:
                raise InputError(f"expected a date but found '{line[:40]}'")
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error
        day = named or day
        if day and line:  # Whatever stands above the first date is a title.
            dated.append((day, line))
        after_rule = after_gap = False
    yield ground_truth(source, place.topic, place.lang, dated)
