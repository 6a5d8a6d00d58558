"""Tag the dates in texts that belong to no project."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tlsdesk.dates.tagger import has_own_rules, tag_dates
from tlsdesk.dates.timeml import timex_type
from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.parsers.records import record_day
from tlsdesk.ingest.readers.json_lines import day_order, each_line, parse_json, record_fields
from tlsdesk.text.language import identify_language
from tlsdesk.text.sentences import sentence_spans

__all__ = ["tag_dates", "tag_file"]


def tag_file(path: Path) -> Iterator[dict[str, Any] | Problem]:
    """For each line of a JSON Lines file, its id, sentences and dates, in the text as it is."""
    source = Source(path, path.name, None, None)

    def tag(line: str, name: str) -> dict[str, Any]:
        record = parse_json(line)
        fields = record_fields(record)
        text = fields["text"]
        if not text and "text" not in record:
            raise InputError("it has no text")
        lang = language_code(fields["lang"]) if fields["lang"] else identify_language(text)
        mentions = tag_dates(text, lang, record_day(fields["published"], lang, day_first))
        return {
            "id": next((record[key] for key in record if key.casefold() == "id"), None),
            "lang": lang,
            "tagging": "full" if has_own_rules(lang) else "basic",
            "sentences": [list(span) for span in sentence_spans(text, lang)],
            "timexes": [
                {"type": timex_type(m), "text": text[m.start : m.end], **m._asdict()}
                for m in mentions
            ],
        }

    try:
        contents = source.lines()
        day_first = day_order(contents)
        yield from each_line(source, contents, tag)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
