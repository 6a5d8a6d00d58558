"""References in RIS, as Zotero, EndNote and the databases export them."""

import re
from contextlib import suppress
from datetime import date

from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.parsers.clippings import Clipping
from tlsdesk.ingest.parsers.records import named_language, record_day

OPENING = re.compile(r"^\ufeff?TY {1,2}- ", re.M)
_TAG = re.compile(r"^([A-Z][A-Z\d]) {1,2}-(?: |$)", re.M)
_SLASHED = re.compile(r"(\d{4}/\d\d?/\d\d?)/.*")


def ris_clippings(text: str) -> list[Clipping]:
    """Notes are their owner's, and are left out."""
    return [_clipping(record) for record in OPENING.split(text)[1:]]


def _clipping(record: str) -> Clipping:
    _, *parts = _TAG.split(record)
    fields: dict[str, list[str]] = {}
    for tag, value in zip(parts[::2], parts[1::2], strict=True):
        fields.setdefault(tag, []).append(value.strip())

    def first(*tags: str) -> list[str]:
        return next((fields[tag] for tag in tags if any(fields.get(tag, ()))), [""])

    lang = named_language(first("LA")[0])
    days = (_day(first(tag)[0], first("PY", "Y1")[0][:4], lang) for tag in ("DA", "Y1", "PY"))
    return Clipping(
        first("TI", "T1")[0],
        "\n".join(first("AB", "N2")),
        next(filter(None, days), None),
        first("JF", "T2", "JO", "JA", "PB")[0],
        lang,
        first("UR")[0].partition("\n")[0],
    )


def _day(written: str, year: str, lang: str | None) -> date | None:
    """Often there is only a year or a month. EndNote keeps "May 12" apart from its year."""
    if written[:1] and not re.search(r"\d{4}", written):
        written = f"{written} {year}"
    with suppress(InputError):
        return record_day(_SLASHED.sub(r"\1", written), lang) if len(written) > 7 else None
    return None
