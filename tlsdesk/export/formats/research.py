"""Timeline17 and news-tls, with nothing added. They hold only days: a period gives its first."""

import json

from tlsdesk.domain.timeline.timelines import Timeline
from tlsdesk.domain.wording import one_line
from tlsdesk.export.report.report import Report

_RULE = "-" * 32


def write_timeline17(report: Report) -> bytes:
    return as_timeline17(report.timeline)


def as_timeline17(timeline: Timeline) -> bytes:
    lines = (line for day, texts in _days(timeline) for line in (day, *texts, _RULE))
    return "".join(f"{line}\n" for line in lines).encode()


def write_news_tls(report: Report) -> bytes:
    days = [(f"{day}T00:00:00", texts) for day, texts in _days(report.timeline)]
    return (json.dumps(days, ensure_ascii=False) + "\n").encode()


def _days(timeline: Timeline) -> list[tuple[str, list[str]]]:
    days = (
        (day.isoformat(), [text for e in entries if (text := one_line(e.text))])
        for day, entries in timeline.days()
    )
    return [(day, texts) for day, texts in days if texts]
