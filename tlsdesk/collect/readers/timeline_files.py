"""A file of timelines to score: Timeline17 text, news-tls lines, or our own JSON."""

from pathlib import Path

from tlsdesk.collect.findings import FoundGroundTruth
from tlsdesk.collect.readers.json_lines import parse_json, record_day
from tlsdesk.collect.readers.news_tls import read_timelines
from tlsdesk.collect.readers.timeline17 import read_timeline17
from tlsdesk.collect.source import MAX_TEXT_FILE_BYTES, Source
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timelines import MAX_DATES, Entry


def read_timeline_file(path: Path, lang: str) -> list[list[Entry]]:
    source = Source(path.absolute(), path.name, None, lang)
    try:
        if path.suffix.casefold() == ".json":
            timelines = [_own_json(source, lang)]
        else:
            timelines = []
            for found in (
                read_timelines if path.suffix.casefold() == ".jsonl" else read_timeline17
            )(source):
                if not isinstance(found, FoundGroundTruth):
                    raise InputError(str(found))
                timelines.append(found.entries)
        if any(len({entry.day for entry in entries}) > MAX_DATES for entries in timelines):
            raise InputError(f"more than the limit of {MAX_DATES:,} dates")
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return timelines


def _own_json(source: Source, lang: str) -> list[Entry]:
    document = parse_json(source.read(MAX_TEXT_FILE_BYTES)[0])
    try:
        return [
            Entry(day, sentence["text"].strip(), lang)
            for entry in document["entries"]
            if (day := record_day(entry["date"], lang))
            for sentence in entry["sentences"]
        ]
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError("not a timeline in tlsdesk's JSON") from error
