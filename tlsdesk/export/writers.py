"""The writer of each format. Each is imported when it is used, with the library that it needs."""

from collections.abc import Callable
from pkgutil import resolve_name

from tlsdesk.export.report import Report

_WRITERS = {
    "pdf": "pdf:write_pdf",
    "docx": "word:write_docx",
    "html": "web_page:write_html",
    "markdown": "markdown:write_markdown",
    "xlsx": "workbook:write_xlsx",
    "csv": "table:write_csv",
    "timelinejs": "timelinejs:write_timelinejs",
    "json": "json_file:write_json",
    "timeline17": "research:write_timeline17",
    "news-tls": "research:write_news_tls",
    "svg": "chart:write_svg",
    "png": "pdf:write_png",
}


def written(report: Report, format_name: str) -> bytes:
    write: Callable[[Report], bytes] = resolve_name(f"tlsdesk.export.{_WRITERS[format_name]}")
    return write(report)
