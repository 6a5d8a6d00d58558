"""Invented files in each format."""

import io
import json
import os
import shutil
import zipfile
from pathlib import Path

from tests.corpora import all_articles, write
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.findings import FoundArticle
from tlsdesk.ingest.formats import read_source

HAS_OCR = bool(shutil.which("tesseract") or os.environ.get("CI"))
STORY = [
    "The port of Sarvela closed on Monday after a tanker ran aground on the northern reef, the "
    "island's government said, and fishing boats were ordered to stay at their moorings.",
    "Salvage crews from the mainland are expected to pump out the remaining fuel before the wind "
    "turns, while volunteers spread booms across the lagoon to protect the oyster beds.",
    "The harbour master told reporters that the channel would reopen once divers had inspected the "
    "hull, and that the ferry company had agreed to carry supplies to the outer villages.",
]
TITLE = "Tanker runs aground and closes the port of Sarvela"
_PARAGRAPHS = "#for line in json(bytes(sys.inputs.lines)) { par(line) }"


def page(head="", byline="", body=STORY):
    paragraphs = "".join(f"<p>{paragraph}</p>" for paragraph in body)
    return f"""<!doctype html><html><head><title>{TITLE}</title>{head}
        <meta property="og:site_name" content="Island Post"></head><body>
        <nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
        <article><h1>{TITLE}</h1><div>{byline}</div>{paragraphs}</article>
        <footer>© 2021 Island Post</footer></body></html>"""


def stated(moment):
    return f'<meta property="article:published_time" content="{moment}">'


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def word_file(paragraphs):
    import docx

    document, buffer = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(buffer)
    return buffer.getvalue()


def pdf_file(paragraphs, setup='#set page(numbering: "1")'):
    import typst

    source = f"{setup}\n{_PARAGRAPHS}"
    return typst.compile(source.encode(), sys_inputs={"lines": json.dumps(paragraphs)})


def picture(paragraphs, lang="en", font="Noto Serif"):
    """A strip of print at 300 dpi."""
    import typst

    setup = "#set page(width: 13cm, height: auto, margin: 5mm)\n"
    source = f'{setup}#set text(lang: "{lang}", font: ("{font}", "Noto Sans"))\n{_PARAGRAPHS}'
    lines = {"lines": json.dumps(paragraphs)}
    return typst.compile(source.encode(), sys_inputs=lines, format="png", ppi=300)


def open_document(body):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {"content.xml": f"<office:document-content {spaces}>{body}</office:document-content>"}
    )


def old_workbook(rows):
    import xlwt

    book, buffer = xlwt.Workbook(), io.BytesIO()
    sheet, day = book.add_sheet("Data"), xlwt.easyxf(num_format_str="D/M/YY")
    for number, row in enumerate(rows):
        for at, cell in enumerate(row):
            sheet.write(number, at, cell, *[day] * (not isinstance(cell, str)))
    book.save(buffer)
    return buffer.getvalue()


def rtf_file(paragraphs):
    return r"{\rtf1\ansi " + "".join(rf"{paragraph}\par " for paragraph in paragraphs) + "}"


def workbook(**sheets):
    import openpyxl

    book, buffer = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def read(name, data, **choices):
    """The documents in a file and its other findings, with no project and no worker."""
    data = data if isinstance(data, bytes) else data.encode()
    found = list(read_source(Source(Path("/in", name), name, None, None, data=data, **choices)))
    documents = [each.document for each in found if isinstance(each, FoundArticle)]
    return documents, [str(each) for each in found if not isinstance(each, FoundArticle)]


def imported(workspace, tmp_path, files, **choices):
    """The report, and the articles by their source."""
    report = workspace.import_paths([write(tmp_path / "in", files)], **choices)
    return report, {a.source.removeprefix("in/"): a for a in all_articles(workspace)}
