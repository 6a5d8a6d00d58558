"""The ground truths and keywords that lie beside the articles in the news-tls layout."""

from collections.abc import Iterator
from typing import Any

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import find_language
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.files.paths import folder_facts
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.findings import Finding, FoundGroundTruth, FoundKeywords
from tlsdesk.ingest.parsers.records import record_day
from tlsdesk.ingest.readers.json_lines import day_order, each_line, parse_json
from tlsdesk.ingest.timelines.timeline17 import ground_truth
from tlsdesk.text.decoding import tidy


def _is_text_list(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def read_timelines(source: Source) -> Iterator[Finding]:
    place = folder_facts(list(source.path.parent.parts[1:]))
    contents = source.lines()
    shown = day_order(contents)
    day_first = source.day_first if shown is None else shown

    def read(line: str, name: str) -> FoundGroundTruth:
        items = parse_json(line)
        lines = []
        for item in items if isinstance(items, list) else [None]:
            match item:
                case [str(written), sentences] if _is_text_list(sentences) and (
                    day := record_day(written, place.lang, day_first)
                ):
                    texts = map(one_line, sentences)
                    lines += [(EntryDate(day), text) for text in texts if text]
                case _:
                    raise InputError('expected a list of ["date", ["sentence", ...]] pairs')
        return ground_truth(source, place.topic, place.lang, lines)

    yield from each_line(source, contents, read)


def read_keywords(source: Source) -> Iterator[Finding]:
    """A list of phrases, which may stand under a language, and that under a topic."""
    place = folder_facts(list(source.path.parent.parts[1:]))
    tree = parse_json(source.read_text())
    by_topic = {place.topic: tree}
    if isinstance(tree, dict) and not all(len(key) == 2 and find_language(key) for key in tree):
        by_topic = tree
    found = []
    for topic, value in by_topic.items():
        for lang, phrases in (value if isinstance(value, dict) else {"": value}).items():
            if not _is_text_list(phrases):
                raise InputError("expected lists of keywords")
            phrases = list(filter(None, map(tidy, phrases)))
            name = source.topic or tidy(topic) or place.topic
            found.append(FoundKeywords(name, find_language(lang) or "", phrases))
    yield from found
