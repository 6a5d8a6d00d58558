"""A ground truth in the Timeline17 format: a date, a sentence a line, then a line of hyphens."""

import re
from collections.abc import Iterator

from tlsdesk.collect.findings import Finding, FoundGroundTruth
from tlsdesk.collect.places import reference_place
from tlsdesk.collect.readers.timeline_entries import Dates
from tlsdesk.collect.source import MAX_TEXT_FILE_BYTES, Source
from tlsdesk.domain.entry_dates import EntryDate
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timelines import Entry
from tlsdesk.text.decoding import tidy
from tlsdesk.text.language import identify_language

_RULE = re.compile(r"[-–—_=]{3,}")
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


def read_timeline17(source: Source) -> Iterator[Finding]:
    place = reference_place(source.path)
    lines = [line.strip() for line in tidy(source.read(MAX_TEXT_FILE_BYTES)[0]).split("\n")]
    dates = Dates((line.rstrip(":") for line in lines), source.lang or place.lang, source.day_first)
    dated: list[tuple[EntryDate, str]] = []
    day, after_rule, after_gap = None, False, True
    for number, line in enumerate(lines, 1):
        if not line or _RULE.fullmatch(line):
            after_rule, after_gap = after_rule or bool(line), True
            continue
        try:
            may_be_day = after_gap or day is None or _ONLY_DIGITS.fullmatch(line)
            named = dates.find(line.rstrip(":")) if may_be_day else None
            if named is None and after_rule and dated:
                raise InputError(f"expected a date but found '{line[:40]}'")
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error
        if named:
            day = named
        elif day:  # Whatever stands above the first date is a title.
            dated.append((day, line))
        after_rule = after_gap = False
    yield ground_truth(source, place.topic, place.lang, dated)
