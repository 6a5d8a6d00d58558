"""A timeline as rows, an entry a row, and those rows as CSV."""

import csv
import io
from collections.abc import Iterator, Mapping

from tlsdesk.domain.corpus.articles import ArticleHeader, Precision
from tlsdesk.domain.timeline.support import Reporting
from tlsdesk.domain.timeline.tables import BLANK, COLUMNS, LOST, guarded
from tlsdesk.domain.timeline.timelines import Citation, Entry
from tlsdesk.export.report.report import Report, WithheldCitation
from tlsdesk.text.decoding import tidy


def fields_of(report: Report) -> list[str]:
    # A spreadsheet turns a CSV's 2011-03 into a day, so a month must be said to be one.
    has_months = any(entry.precision == Precision.MONTH for entry in report.timeline.entries)
    optional = {"note": report.options.notes, "precision": has_months}
    optional["written_by"] = any(entry.written_by for entry in report.timeline.entries)
    optional["shortened"] = any(entry.shortened for entry in report.timeline.entries)
    return [field for field in COLUMNS if optional.get(field, True)]


def rows_of(report: Report) -> Iterator[list[str]]:
    """The names of the columns, and then each entry."""
    fields, reporting = fields_of(report), report.background.reporting()
    articles = {article.id: article for article in report.cited()}
    yield [COLUMNS[field] for field in fields]
    for entry in report.timeline.entries:
        cells = _cells(entry, reporting.get(entry.id), articles)
        yield [tidy(cells.get(field, "")) for field in fields]


def _cells(
    entry: Entry, reporting: Reporting | None, articles: Mapping[int, ArticleHeader]
) -> dict[str, str]:
    presses = reporting.presses if reporting else ()
    cited = [_cited(citation, articles[citation.article_id]) for citation in entry.citations]
    blank = BLANK if len(cited) > 1 else ""
    return {
        "date": entry.when.iso,
        "precision": entry.precision,
        "text": entry.text,
        "shortened": entry.shortened,
        "written_by": entry.written_by,
        "status": entry.status,
        "note": entry.note,
        "lang": entry.lang,
        "translated_from": entry.translated_from,
        "translated_by": entry.translated_by,
        "fault": entry.fault,
        "review": ", ".join(["edited"] * entry.edited + ["unreviewed"] * entry.unreviewed),
        "importance": f"{entry.importance:.4g}",
        "reported_in": ", ".join(f"{p.lang} {p.sources}" for p in presses if p.sources),
    } | {
        field: "\n".join(" ".join(each[field].split()) or blank for each in cited)
        for field in (cited[0] if cited else ())
    }


def _cited(citation: Citation, article: ArticleHeader) -> dict[str, str]:
    proof = f" #{citation.checksum}" if isinstance(citation, WithheldCitation) else ""
    return {
        "quote": citation.quote,
        "source_title": article.title,
        "outlet": article.outlet,
        "published": str(article.published or ""),
        "url": article.url,
        "sha256": article.sha256,
        # Not "12-98" or "12:45", which a spreadsheet would take for a date or a time.
        "span": LOST if citation.lost else f"{citation.start} to {citation.end}{proof}",
    }


def write_csv(report: Report) -> bytes:
    table = io.StringIO()
    # Every cell is quoted, so that a spreadsheet that splits at semicolons starts no formula.
    writer = csv.writer(table, quoting=csv.QUOTE_ALL)
    writer.writerows(map(guarded, row) for row in rows_of(report))
    return table.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes a code page.
