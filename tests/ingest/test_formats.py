"""Each format, through a whole import. Files are imported together, to start the workers once."""

import gzip
import hashlib
import io
import tarfile
from datetime import date
from email.message import EmailMessage

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from tests.corpora import ENGLISH, FRENCH, SPANISH
from tests.ingest.samples import (
    HAS_OCR,
    STORY,
    TITLE,
    imported,
    page,
    pdf_file,
    rtf_file,
    stated,
    word_file,
    zipped,
)
from tlsdesk.workspace import Workspace

TEXT = "\n".join(STORY)
NEXIS_UNI = [
    *(TITLE, "Island Post", "March {}, 2021 Thursday 9:20 AM GMT", "Copyright 2021 Island Post"),
    *("Length: 90 words", "Body", *STORY, "Load-Date: April 2, 2021", "End of Document"),
]
NEXIS_NUMBERED = [
    *("1 of 1 DOCUMENTS", "Island Post", "March {}, 2021 Thursday", TITLE, "LENGTH: 90 words"),
    *(*STORY, "LOAD-DATE: April 2, 2021", "Copyright 2021 Island Post"),
]
FACTIVA = [
    *("World", TITLE, "By Ana Roig", "90 words", "{} March 2021", "09:20", "Island Post", "ISLP"),
    *("English", "Copyright 2021 Island Post", *STORY, "Document ISLP000020210318eh3i0001r"),
]
FACTIVA_CODED = [
    *(f"HD {TITLE}", "WC 90 words", "PD {} March 2021", "SN Island Post", "LA English"),
    *("LP", STORY[0], "TD", *STORY[1:], "NS gcat : News", "AN Document ISLP000020210318eh3i0001r"),
]


def on(day, *layouts):
    return [line.format(day + at) for at, layout in enumerate(layouts) for line in layout]


def mail(subject, body, **attached):
    message = EmailMessage()
    message["From"], message["Subject"] = "Island Post <desk@post.example>", subject
    message["Date"] = "Sat, 20 Mar 2021 23:30:00 -0500"
    message.set_content(body, charset="latin-1")
    for suffix, data in attached.items():
        message.add_attachment(data, "application", "octet-stream", filename=f"a.{suffix}")
    return message.as_bytes()


def mhtml():
    message = EmailMessage()
    message["Date"] = "Fri, 2 Apr 2021 10:00:00 +0200"
    message.add_related(page(stated("2021-03-02")), subtype="html", cte="quoted-printable")
    message.get_payload(0)["Content-Location"] = "https://post.example/mhtml"
    return message.as_bytes()


def warc():
    buffer = io.BytesIO()
    writer = WARCWriter(buffer)
    responses = [
        ("a", "200 OK", "text/html"),
        ("b", "404 No", "text/html"),
        ("c", "200 OK", "image/png"),
    ]
    for name, status, kind in responses:
        body = gzip.compress(page(stated("2021-03-03")).encode())
        headers = [("Content-Type", kind), ("Content-Encoding", "gzip")]
        record = writer.create_warc_record(
            f"https://post.example/{name}",
            "response",
            io.BytesIO(body),
            len(body),
            warc_headers_dict={"WARC-Date": "2021-04-03T08:00:00Z"},
            http_headers=StatusAndHeaders(status, headers, "HTTP/1.1"),
        )
        writer.write_record(record)
    return buffer.getvalue()


def tarred(name, data):
    buffer, info = io.BytesIO(), tarfile.TarInfo(name)
    info.size = len(data)
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def files():
    return {
        "page.html": "<!-- saved from url=(0022)https://post.example/a -->"
        + page(stated("2021-03-01")),
        "page_files/advert.html": page(stated("2021-02-01")),
        "page.mhtml": mhtml(),
        "crawl.warc.gz": warc(),
        "report.pdf": pdf_file([TITLE, "4 March 2021", *STORY]),
        "report.docx": word_file([TITLE, "5 March 2021", *STORY]),
        "report.rtf": rtf_file([TITLE, "6 March 2021", *STORY]),
        "story.tml": f"""<!DOCTYPE TimeML [<!ENTITY a "EXPANDED">]><TimeML><DOCID>x</DOCID>
            <DCT><TIMEX3 value="2021-03-07T09:00">7 March</TIMEX3></DCT><TITLE>{TITLE}</TITLE>
            <TEXT>&a;{TEXT.replace("closed", "<EVENT>closed</EVENT>")}</TEXT></TimeML>""",
        "nexis.txt": "\n\n".join(on(8, NEXIS_NUMBERED)).encode("utf-16"),
        "nexis.docx": word_file(on(9, NEXIS_UNI, NEXIS_UNI)),
        "nexis.pdf": pdf_file(on(11, NEXIS_UNI, NEXIS_UNI)),
        "factiva.rtf": rtf_file(on(13, FACTIVA, FACTIVA_CODED)),
        "factiva.pdf": pdf_file(on(15, FACTIVA)),
        "factiva.html": '<div class="article enArticle">{}</div>'.format(
            "".join(f'<p class="articleParagraph">{line}</p>' for line in on(16, FACTIVA))
        ),
        "factiva.xml": f"""<PPSResponse><article xmlns="urn:x"><headline>{TITLE}</headline>
            <leadParagraph>{"".join(f"<paragraph>{p}</paragraph>" for p in STORY)}</leadParagraph>
            <publicationDate><date>2021-03-17</date></publicationDate>
            <sourceName>Island Post</sourceName></article></PPSResponse>""",
        "europresse.html": f"""<html><article>
            <span class="DocPublicationName">Island Post, no. 4</span>
            <span class="DocHeader">Monde, jeudi 18 mars 2021, p. 2</span>
            <p class="titreArticleVisu">{TITLE}</p>
            <section><p>{"<p>".join(STORY)}</section></article>""",
        "feed.xml": f"""<feed xmlns="http://www.w3.org/2005/Atom"><title>Island Post</title><entry>
            <title>{TITLE}</title><updated>2021-03-19T10:00:00Z</updated>
            <content type="text">{TEXT}</content></entry></feed>""",
        "alert.eml": mail(TITLE, TEXT),
        "box.mbox": b"".join(
            b"From desk@post.example Sat Mar 20 23:30:00 2021\n" + message + b"\n"
            for message in (
                mail("Fwd: Le port", FRENCH),
                mail("For you", "See below.", docx=word_file([TITLE, "21 March 2021", *STORY])),
            )
        ),
        "outer.zip": zipped(
            {
                "__MACOSX/a.txt": b"\0",
                "../es/puerto/2021-03-22/a.txt": SPANISH,
                "inner.tgz": tarred("2021-03-23/a.txt.gz", gzip.compress(ENGLISH.encode())),
            }
        ),
        "scan.pdf": pdf_file([], "#set page(width: 4cm, height: 4cm); #rect(fill: gray)"),
        "cut.warc.gz": warc()[:500],
        "cut.pdf": b"%PDF-1.7 nothing more",
        "cut.docx": word_file(STORY)[:900],
        "blank.html": "<html><body><script>load()</script></body></html>",
        "sitemap.xml": "<urlset/>",
        "old.doc": b"\xd0\xcf\x11\xe0",
    }


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    folder, given = tmp_path_factory.mktemp("formats"), files()
    with Workspace(folder / "p.tlsdesk", create=True) as workspace:
        yield workspace, given, *imported(workspace, folder, given)


WHOLE = {
    "page.html": 1,
    "page.mhtml": 2,
    "crawl.warc.gz, https://post.example/a": 3,
    "nexis.txt, article 1": 8,
    "nexis.docx, article 1": 9,
    "nexis.docx, article 2": 10,
    "nexis.pdf, article 1": 11,
    "nexis.pdf, article 2": 12,
    "factiva.rtf, article 1": 13,
    "factiva.rtf, article 2": 14,
    "factiva.pdf, article 1": 15,
    "factiva.html, article 1": 16,
    "factiva.xml, article 1": 17,
    "europresse.html, article 1": 18,
    "feed.xml, article 1": 19,
    "alert.eml": 20,
}
DOCUMENTS = {"report.pdf": 4, "report.docx": 5, "report.rtf": 6, "box.mbox/message 2/a.docx": 21}


@pytest.mark.parametrize(("source", "day"), WHOLE.items())
def test_title_date_outlet_and_text(outcome, source, day):
    article = outcome[3][source]
    assert (article.title, article.published) == (TITLE, date(2021, 3, day))
    assert (article.outlet, article.text.removeprefix(f"{TITLE}\n")) == ("Island Post", TEXT)


@pytest.mark.parametrize(("source", "day"), DOCUMENTS.items())
def test_a_document_is_dated_by_its_head(outcome, source, day):
    article = outcome[3][source]
    assert (article.title, article.published) == (TITLE, date(2021, 3, day))
    assert article.text == f"{TITLE}\n{day} March 2021\n{TEXT}"


def test_timeml_and_a_forwarded_message(outcome):
    story, forwarded = outcome[3]["story.tml, article 1"], outcome[3]["box.mbox/message 1"]
    assert (story.title, story.published, story.text) == (TITLE, date(2021, 3, 7), TEXT)
    assert (forwarded.title, forwarded.published, forwarded.text) == ("Le port", None, FRENCH)
    assert outcome[2].undated_ids == [forwarded.id]


def test_an_archive_is_read_as_a_folder(outcome):
    workspace, _, _, found = outcome
    spanish = found["outer.zip/es/puerto/2021-03-22/a.txt"]
    assert (workspace.article_ids("puerto"), spanish.published) == ([spanish.id], date(2021, 3, 22))
    assert found["outer.zip/inner.tgz/2021-03-23/a.txt.gz"].text == ENGLISH


def test_nothing_else_arrives_and_each_failure_has_its_cause(outcome):
    report = outcome[2]
    assert report.added == len(WHOLE) + len(DOCUMENTS) + 4
    expected = {
        "in/scan.pdf": "no legible text" if HAS_OCR else "tesseract-ocr",
        "in/cut.warc.gz": "damaged",
        "in/cut.pdf": "damaged",
        "in/cut.docx": "damaged",
        "in/blank.html": "no article text",
        "in/sitemap.xml": "not a feed",
        "in/old.doc": "save it as DOCX",
        "in/crawl.warc.gz, https://post.example/b": "status 404",
    }
    causes = dict(report.failed + report.skipped)
    assert causes.keys() == expected.keys()
    assert all(expected[name] in cause for name, cause in causes.items())


def test_the_bytes_of_a_source_come_back(outcome, tmp_path):
    workspace, given, _, found = outcome
    article = found["nexis.docx, article 2"]
    workspace.export_original(article.id, tmp_path / "back.docx")
    assert (tmp_path / "back.docx").read_bytes() == given["nexis.docx"]
    assert article.sha256 == hashlib.sha256(given["nexis.docx"]).hexdigest()
    captures = [workspace.capture(found[source].id) for source in list(WHOLE)[:3]]
    assert [c.url.rpartition("/")[2] for c in captures] == ["a", "mhtml", "a"]
    assert [c.captured for c in captures[1:]] == [f"2021-04-0{d}T08:00:00+00:00" for d in (2, 3)]


def test_the_import_is_in_the_history(outcome):
    [happening] = outcome[0].history()
    assert (happening.name, happening.detail) == ("Import", f"in: {outcome[2]}")
