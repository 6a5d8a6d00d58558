"""The PDF report, set by Typst. All text reaches the template as JSON, so it stays text."""

import json
import re
import unicodedata
from typing import Any

import typst

from tlsdesk.domain.articles import ArticleHeader
from tlsdesk.domain.errors import ExportError
from tlsdesk.domain.languages import format_day, is_right_to_left, language_name
from tlsdesk.domain.resources import RESOURCES, language_data
from tlsdesk.domain.timelines import Entry, TimelineKind
from tlsdesk.export.report import Report

_TEMPLATE = RESOURCES / "templates" / "report.typ"
_UNPRINTABLE = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")
_WEB_ADDRESS = re.compile(r"https?://\S{1,2000}", re.IGNORECASE)
_STAND_IN = "\ufffd"


def write_pdf(report: Report) -> bytes:
    data = json.dumps(_content(report), ensure_ascii=False)
    compiler = typst.Compiler(_TEMPLATE)
    while True:
        try:
            # PDF/A refuses a character that no font has, where plain PDF would print a box.
            pdf = compiler.compile(sys_inputs={"report": data}, pdf_standards=["a-2b"])
        except typst.TypstError as error:
            data = _without_unprintable_symbols(data, error)
        else:
            assert isinstance(pdf, bytes)
            return pdf


def _without_unprintable_symbols(data: str, error: typst.TypstError) -> str:
    """An emoji in a headline may go, marked as gone. A letter may not."""
    found = _UNPRINTABLE.search(error.message)
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), found[1]) if found else ""
    if letter := next(filter(str.isalpha, text), None):
        script = unicodedata.name(letter, "this").split()[0].title().replace("Cjk", "CJK")
        package = (
            "fonts-noto-cjk" if unicodedata.east_asian_width(letter) == "W" else "fonts-noto-core"
        )
        raise ExportError(
            f"No installed font has the {script} script ('{letter}'); install {package} or another"
        ) from error
    mended = data.translate({ord(symbol): _STAND_IN for symbol in text if not symbol.isascii()})
    if mended == data:
        raise ExportError(f"The PDF could not be made: {error.message}") from error
    return mended


def _content(report: Report) -> dict[str, Any]:
    timeline = report.timeline
    # Dates and language names follow the labels, so that the page is never in two languages.
    lang = timeline.lang if language_data(timeline.lang, "report") else "en"
    labels = language_data(lang, "report")
    numbers = report.source_numbers()
    days = timeline.days()
    languages = sorted({language_name(report.articles[i].lang, lang) for i in numbers})
    facts = [
        (labels["period"], f"{format_day(days[0][0], lang)} – {format_day(days[-1][0], lang)}"),
        (labels["dates"], str(len(days))),
        (labels["source_languages"], ", ".join(languages)),
    ]

    def line(entry: Entry) -> dict[str, Any]:
        note = ""
        if entry.translated_by:
            source = language_name(entry.citations[0].lang, lang)
            note = labels["translated_from"].format(language=source)
            note += f" – {labels['doubtful']}" if entry.fault else ""
        elif entry.lang != timeline.lang:
            note = labels["not_translated"].format(language=language_name(entry.lang, lang))
        cited = [numbers[citation.article_id] for citation in entry.citations]
        return {**_run(entry.text, entry.lang), "note": note, "sources": cited}

    def source(article: ArticleHeader) -> dict[str, Any]:
        published = format_day(article.published, lang) if article.published else labels["undated"]
        details = [article.outlet, published, language_name(article.lang, lang)]
        return {
            **_run(article.title, article.lang),
            "details": " · ".join(filter(None, [*details, "" if article.url else article.source])),
            "url": article.url if _WEB_ADDRESS.fullmatch(article.url) else "",
        }

    title = timeline.topic.replace("_", " ")
    return {
        "title": title[:1].upper() + title[1:],
        "lang": lang,
        "labels": labels,
        "kind": labels["draft" if timeline.kind == TimelineKind.DRAFT else "ground_truth"],
        "facts": [fact for fact in facts if fact[1]],
        "days": [
            {"date": format_day(day, lang), "lines": [line(entry) for entry in entries]}
            for day, entries in days
        ],
        "sources": [source(report.articles[article_id]) for article_id in numbers],
    }


def _run(text: str, lang: str) -> dict[str, Any]:
    return {"text": text, "lang": lang, "rtl": is_right_to_left(lang)}
