"""Our own JSON, in which every sentence points at its span of an article."""

import json
from typing import Any

from tlsdesk.domain.corpus.articles import ArticleHeader
from tlsdesk.domain.timeline.timelines import Citation, Entry
from tlsdesk.export.report.report import Report, WithheldCitation


def write_json(report: Report) -> bytes:
    timeline = report.timeline
    document = {
        "topic": timeline.topic,
        "kind": timeline.kind,
        "lang": timeline.lang,
        "entries": [
            {
                "date": day,
                "importance": round(entries[0].importance, 4),
                "sentences": [
                    _sentence(entry) | ({"note": entry.note} if report.options.notes else {})
                    for entry in entries
                ],
            }
            for day, entries in timeline.days()
        ],
        "articles": list(map(article_record, report.cited())),
    }
    return (json.dumps(document, ensure_ascii=False, indent=2, default=str) + "\n").encode()


def article_record(article: ArticleHeader) -> dict[str, Any]:
    names = ("id", "title", "published", "lang", "url", "outlet", "sha256")
    return {name: getattr(article, name) for name in names}


def _sentence(entry: Entry) -> dict[str, Any]:
    cited = next((c for c in entry.citations if c.quote and not c.lost), None)
    return {
        "text": entry.text,
        "lang": entry.lang,
        "when": entry.when.iso,
        "status": entry.status,
        "edited": entry.edited,
        "shortened": entry.shortened or None,
        "unreviewed": entry.unreviewed,
        "translated_by": entry.translated_by or None,
        "translated_from": entry.translated_from or None,
        "written_by": entry.written_by or None,
        "translation_fault": entry.fault or None,
        "original": cited and cited.quote,
        "original_lang": cited and cited.lang,
        "article_id": cited and cited.article_id,
        "start": cited and cited.start,
        "end": cited and cited.end,
        "citations": list(map(_citation, entry.citations)),
    }


def _citation(cited: Citation) -> dict[str, Any]:
    fields = {n: getattr(cited, n) for n in ("article_id", "start", "end", "quote", "lost")}
    return fields | ({"checksum": cited.checksum} if isinstance(cited, WithheldCitation) else {})
