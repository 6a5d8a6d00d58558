"""The writer of each format. Each is imported when it is used, with the library that it needs."""

from collections.abc import Callable
from pkgutil import resolve_name

from tlsdesk.export.report.report import Report

_WRITERS = {
    "pdf": "formats.pdf:write_pdf",
    "docx": "formats.word:write_docx",
    "html": "formats.web_page:write_html",
    "markdown": "formats.markdown:write_markdown",
    "xlsx": "formats.workbook:write_xlsx",
    "csv": "formats.table:write_csv",
    "timelinejs": "formats.timelinejs:write_timelinejs",
    "json": "formats.json_file:write_json",
    "timeline17": "formats.research:write_timeline17",
    "news-tls": "formats.research:write_news_tls",
    "svg": "report.chart:write_svg",
    "png": "formats.pdf:write_png",
}


def written(report: Report, format_name: str) -> bytes:
    write: Callable[[Report], bytes] = resolve_name(f"tlsdesk.export.{_WRITERS[format_name]}")
    return write(report)
