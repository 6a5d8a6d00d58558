"""Our own JSON, in which every sentence points at its span of an article."""

import json
from typing import Any

from tlsdesk.domain.timelines import Entry
from tlsdesk.export.report import Report


def write_json(report: Report) -> bytes:
    timeline = report.timeline
    cited = (report.articles[article_id] for article_id in report.source_numbers())
    document = {
        "topic": timeline.topic,
        "kind": timeline.kind,
        "lang": timeline.lang,
        "entries": [
            {
                "date": day,
                "importance": round(entries[0].importance, 4),
                "sentences": [_sentence(entry) for entry in entries],
            }
            for day, entries in timeline.days()
        ],
        "articles": [
            {
                name: getattr(article, name)
                for name in ("id", "title", "published", "lang", "url", "outlet")
            }
            for article in cited
        ],
    }
    return (json.dumps(document, ensure_ascii=False, indent=2, default=str) + "\n").encode()


def _sentence(entry: Entry) -> dict[str, Any]:
    cited = entry.citations[0] if entry.citations else None
    return {
        "text": entry.text,
        "lang": entry.lang,
        "translated_by": entry.translated_by or None,
        "translation_fault": entry.fault or None,
        "original": cited and cited.quote,
        "original_lang": cited and cited.lang,
        "article_id": cited and cited.article_id,
        "start": cited and cited.start,
        "end": cited and cited.end,
    }
