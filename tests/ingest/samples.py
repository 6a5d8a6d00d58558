"""Invented files in each format."""

import io
import json
import zipfile

from tests.corpora import all_articles, write

STORY = [
    "The port of Sarvela closed on Monday after a tanker ran aground on the northern reef, the "
    "island's government said, and fishing boats were ordered to stay at their moorings.",
    "Salvage crews from the mainland are expected to pump out the remaining fuel before the wind "
    "turns, while volunteers spread booms across the lagoon to protect the oyster beds.",
    "The harbour master told reporters that the channel would reopen once divers had inspected the "
    "hull, and that the ferry company had agreed to carry supplies to the outer villages.",
]
TITLE = "Tanker runs aground and closes the port of Sarvela"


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

    source = setup + "\n#for line in json(bytes(sys.inputs.lines)) { par(line) }"
    return typst.compile(source.encode(), sys_inputs={"lines": json.dumps(paragraphs)})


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


def imported(workspace, tmp_path, files, **choices):
    """The report, and the articles by their source."""
    report = workspace.import_paths([write(tmp_path / "in", files)], **choices)
    return report, {a.source.removeprefix("in/"): a for a in all_articles(workspace)}
