"""Timelines in our own JSON, or in TimelineJS's."""

from collections.abc import Iterator
from typing import Any

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.tables import BLANK, LOST
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.timelines.entries import Fields
from tlsdesk.text.decoding import tidy


def json_rows(document: Any) -> dict[str, Fields]:
    try:
        if "entries" not in document and "timeline" in document:
            rows = _timelinejs_2(document["timeline"])
        else:
            rows = _timelinejs(document) if "events" in document else _own(document)
        return {
            place: {name: tidy(str(value)) for name, value in fields.items() if value is not None}
            for place, fields in rows
        }
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError("not a timeline in tlsdesk's JSON, or in TimelineJS's") from error


def _own(document: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    articles = {article["id"]: article for article in document.get("articles", ())}
    for number, entry in enumerate(document["entries"], 1):
        for place, line in enumerate(entry["sentences"], 1):
            named = ("lang", "status", "note", "translated_by", "translated_from", "shortened")
            fields = {name: line.get(name) for name in (*named, "written_by")} | {
                "date": line.get("when") or entry["date"],
                "text": line["text"].strip(),
                "fault": line.get("translation_fault"),
                "importance": entry.get("importance"),
                "review": [name for name in ("edited", "unreviewed") if line.get(name)],
            }
            cited = [
                _cited(c, articles.get(c["article_id"], {})) for c in line.get("citations", ())
            ]
            for name in cited[0] if cited else ():
                fields[name] = "\n".join(one_line(each[name]) or BLANK for each in cited)
            yield f"entry {number}, sentence {place}", fields


def _cited(citation: Any, article: Any) -> dict[str, str]:
    proof = f" to {citation['end']} #{citation['checksum']}" if "checksum" in citation else ""
    return {
        "quote": citation["quote"],
        "source_title": article.get("title"),
        "published": article.get("published"),
        "url": article.get("url"),
        "sha256": article.get("sha256"),
        "span": LOST if citation.get("lost") else f"{citation['start']}{proof}",
    }


def _timelinejs_2(timeline: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Its dates are `2021,5,12`, or `5/12/2021` with the month first, and may have a time."""

    def parts(written: Any) -> dict[str, str]:
        day = str(written or "").strip()
        if "/" in day:
            *month_and_day, year = day.split()[0].split("/")
            day = ",".join([year, *month_and_day])
        return dict(zip(("year", "month", "day"), map(str.strip, day.split(",")), strict=False))

    events = [
        {"start_date": parts(old["startDate"]), "end_date": parts(old.get("endDate")), "text": old}
        for old in timeline["date"]
    ]
    return _timelinejs({"events": events})


def _timelinejs(document: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    for number, event in enumerate(document["events"], 1):
        text, fields = event.get("text") or {}, {"display": event.get("display_date")}
        for prefix, day in (("", event["start_date"]), ("end_", event.get("end_date") or {})):
            fields |= {prefix + part: day.get(part) or "" for part in ("year", "month", "day")}
        fields |= {name: text.get(name) or "" for name in ("headline", "text")}
        if fields["headline"] or fields["text"]:
            yield f"event {number}", fields
