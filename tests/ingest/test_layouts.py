"""The same article in the layouts of databases, agencies, services and office programs."""

import hashlib
import json
from datetime import date
from functools import cache

import libipld
import pytest

from tests.corpora import write
from tests.ingest.samples import (
    STORY,
    TITLE,
    imported,
    old_workbook,
    open_document,
    read,
    rtf_file,
)
from tests.ingest.test_formats import TEXT, mail
from tests.ingest.test_tables import separated
from tlsdesk.domain.corpus.imports import Choices
from tlsdesk.ingest.timelines.files import read_timeline_file

DAY, MOMENT, POST = date(2021, 3, 4), "2021-03-04T09:00:00Z", "Island Post"
HTML = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
NITF = f"""<nitf><head><docdata><date.issue norm="20210304T090000Z"/></docdata></head><body>
    <body.head><hedline><hl1>{TITLE}</hl1></hedline><distributor>{POST}</distributor></body.head>
    <body.content><media><media-caption>A reef</media-caption></media>{HTML}</body.content>
    </body></nitf>"""
PROQUEST = [
    *(
        "_" * 60,
        "Document 1 of 1",
        TITLE,
        "Abstract: A ship.",
        f"Full text: {STORY[0]}",
        *STORY[1:],
    ),
    *("CAPTION: A reef", "Subject: Ships", "Pages: 2", f"Title: {TITLE}"),
    *(f"Publication title: {POST}; Sarvela", "Publication date: Mar 4, 2021"),
    *("ProQuest document ID: 101", "Last updated: 2023-01-09", "_" * 60, "Terms and Conditions"),
]
APA = [f'"{POST}" Nr. 4 vom 04.03.2021 Seite: 2', "Ressort: Welt", "Abend, Abend"]
RIS = f"TY  - NEWS\nTI  - {TITLE}\nT2  - {POST}\n{{}}\nAB  - {TEXT}\nN1  - Ask Ana\nER  - \n"
NEXIS_FOOT = ["LOAD-DATE: April 2, 2021", "LANGUAGE: ENGLISH", "Copyright 2021 Island Post"]
NEXIS = {
    "above": [POST, TITLE, "March 4, 2021, Thursday", *STORY, "SECTION: News", "LENGTH: 90 words"],
    "labels": [POST, "4 maart 2021", "LENGTE: 90 words", f"KOP: {TITLE}", "TEKST:", *STORY],
    "show": [
        *(POST, "No part may be copied.", "March 4, 2021 Thursday", "SHOW: Today 7:00 PM", TITLE),
        *("BYLINE: Ana Roig", "PANEL: Two pilots", "LENGTH: 90 words", *STORY),
    ],
}
USER = {"id": "7", "username": "post", "created_at": "2010-01-01", "description": "Our own views"}
TWEET = {"id_str": "1", "created_at": "Thu Mar 04 09:00:00 +0000 2021", "full_text": TEXT}
SKEET = {"$type": "app.bsky.feed.post", "text": TEXT, "createdAt": MOMENT}
TELEGRAM = {
    "name": POST,
    "type": "public_channel",
    "messages": [
        {"type": "service", "date": "2021-03-01T10:00:00", "text": ""},
        {"date": MOMENT[:-1], "text": [{"type": "bold", "text": TEXT[:9]}, TEXT[9:]]},
    ],
}
TELEGRAM_PAGE = f"""<html><div class="page_header"><div class="text bold">{POST}</div></div>
    <div class="message default clearfix"><div class="body">
    <div class="pull_right date details" title="04.03.2021 10:00:00 UTC+01:00">10:00</div>
    <div class="from_name">{{}}</div><div class="text">{"<br>".join(STORY)}</div></div></div>"""
TIMELINEJS_2 = json.dumps(
    {
        "timeline": {
            "headline": "The spill",
            "date": [
                {"startDate": "2021,3,4,9,30", "headline": "Aground", "text": "<p>A tanker</p>"},
                {"startDate": "4/5/2021 10:00", "endDate": "4/7/2021", "headline": "Refloated"},
            ],
        }
    }
)


def repository(*records):
    def framed(data):
        length = [len(data)] if len(data) < 128 else [len(data) & 127 | 128, len(data) >> 7]
        return bytes(length) + data

    blocks = [libipld.encode_dag_cbor(record) for record in records]
    ids = [b"\x01\x71\x12\x20" + hashlib.sha256(block).digest() for block in blocks]
    header = libipld.encode_dag_cbor({"version": 1, "roots": ids[:1]})
    return framed(header) + b"".join(framed(i + b) for i, b in zip(ids, blocks, strict=True))


def ods(*rows):
    return open_document(f"<table:table>{''.join(rows)}</table:table>")


def ods_row(*cells, times=1):
    texts = ("".join(f"<text:p>{line}</text:p>" for line in cell.split("\n")) for cell in cells)
    row = "".join(f"<table:table-cell>{text}</table:table-cell>" for text in texts)
    row = row.replace("><text:p>4/3/21", ' office:date-value="2021-03-04"><text:p>4/3/21')
    edge = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f'<table:table-row table:number-rows-repeated="{times}">{row}{edge}</table:table-row>'


@cache
def articles():
    """Each has the title, day, outlet and text."""
    names = ("title", "date", "source", "text")
    return {
        "proquest.txt": "\r\n\r\n".join(PROQUEST),
        "proquest.html": "".join(f"<p>{line}</p>" for line in PROQUEST),
        "proquest.rtf": rtf_file(PROQUEST),
        **{
            f"nexis-{name}.txt": "\n\n".join(["1 of 1 DOCUMENTS", *lines, *NEXIS_FOOT])
            for name, lines in NEXIS.items()
        },
        "nexis-alone.txt": "\n\n".join([*NEXIS["labels"], *NEXIS_FOOT]),
        "apa.rtf": rtf_file([*APA, rf"{{\b {TITLE}}}", *STORY]),
        "zotero.ris": RIS.format("DA  - 2021/03/04/"),
        "endnote.txt": RIS.format("PY  - 2021\nDA  - Mar 4"),
        "nitf.xml": NITF,
        "newsml.xml": f"""<NewsML><NewsItem><FirstCreated>20210304T233000-0500</FirstCreated>
            <DataContent>{NITF.replace("0304", "0305")}</DataContent></NewsItem></NewsML>""",
        "g2.xml": f"""<newsMessage xmlns="urn:nar"><newsItem><itemMeta>
            <itemClass qcode="ninat:picture"/></itemMeta><contentMeta><headline>A reef</headline>
            </contentMeta></newsItem><newsItem><itemMeta><provider literal="{POST}"/>
            <versionCreated>{MOMENT}</versionCreated></itemMeta>
            <contentMeta><headline>{TITLE}</headline></contentMeta>
            <inlineData><![CDATA[{HTML}]]></inlineData></newsItem></newsMessage>""",
        "ninjs.json": json.dumps(
            {"headlines": [{"value": TITLE}], "bodies": [{"value": HTML}], "source": POST}
            | {"versionCreated": "2021-03-05", "firstCreated": MOMENT}
        ),
        "service.json": json.dumps(
            {
                "authors": [USER] * 3,
                "results": [
                    {"webTitle": TITLE, "dateModified": "2022-01-01", "releaseDate": MOMENT}
                    | {"source": POST, "summary": "A ship.", "fields": {"bodyText": TEXT}}
                ],
            }
        ),
        "zotero.csv": separated(
            [
                ["Publication Title", "Title", "Date Added", "Date", "Abstract Note", "Notes"],
                [POST, TITLE, "2022-01-01", DAY, TEXT, "Ask Ana"],
            ]
        ),
        "book.xls": old_workbook([names, [TITLE, DAY, POST, TEXT]]),
        "book.ods": ods(
            ods_row(*names), ods_row(TITLE, "4/3/21", POST, TEXT), ods_row(times=1_000_000)
        ),
        "Inbox": b"From \r\n"
        + mail(TITLE, TEXT).replace(b"20 Mar", b"4 Mar")
        + b"\nFrom - Sat Mar 20 23:30:00 2021\nX-Mozilla-Status: 0009\n"
        + mail("Deleted", TEXT),
        "News.mbox/mbox": b"From desk@post.example Thu Mar 04 23:30:00 2021\n"
        + mail(TITLE, TEXT).replace(b"20 Mar", b"4 Mar"),
    }


@cache
def posts():
    """Each has the day and text."""
    page = {"data": [{"id": "1", "author_id": "7", "created_at": MOMENT, "text": TEXT}]}
    page |= {"includes": {"users": [USER, USER]}}
    repost = TWEET | {"full_text": "RT @post: The…", "created_at": "", "retweeted_status": TWEET}
    return {
        "search.json": json.dumps(page, indent=1),
        "pages.jsonl": json.dumps(page),
        "stream.jsonl": json.dumps(repost),
        "tweets.js": f"window.YTD.tweets.part0 = {json.dumps([{'tweet': TWEET}], indent=1)}",
        "feed.json": json.dumps({"feed": [{"post": {"author": USER, "record": SKEET}}]}),
        "repo.car": repository({"$type": "app.bsky.actor.profile", "text": "Our views"}, SKEET),
        "result.json": json.dumps(TELEGRAM),
        "messages.html": TELEGRAM_PAGE.format(POST),
        "acled.csv": separated(
            [["event_id_cnty", "event_date", "notes", "timestamp"], ["S1", DAY, TEXT, 1720000000]]
        ),
        "story.odt": open_document(
            "<text:p>4 March 2021<office:annotation><text:p>Ask Ana</text:p></office:annotation>"
            f"</text:p><text:p>{'<text:line-break/>'.join(STORY)}</text:p>"
        ),
    }


GRAPH = "\t".join(
    ["20210304090000-1", "20210304090000", "1", "post.example", "https://post.example/a"]
)
GRAPH += "\t" * 22 + "<PAGE_TITLE>Port &amp; quay closed</PAGE_TITLE>\n"


def files():
    return articles() | posts() | {"gkg.csv": GRAPH}


@pytest.mark.parametrize("name", articles())
def test_title_date_outlet_and_text(name):
    [found], problems = read(name, articles()[name])
    assert (found.title, found.published, found.outlet, found.text) == (TITLE, DAY, POST, TEXT)
    assert not problems


@pytest.mark.parametrize("name", posts())
def test_date_and_text(name):
    [found], problems = read(name, posts()[name])
    assert (found.published, found.text.removeprefix("4 March 2021\n")) == (DAY, TEXT)
    assert not problems
    assert not found.held


def test_private_chats_are_held_and_direct_messages_are_not_read():
    chats = {"chats": {"list": [TELEGRAM, TELEGRAM | {"type": "personal_chat"}]}}
    assert [bool(d.held) for d in read("result.json", json.dumps(chats))[0]] == [False, True]
    assert read("messages.html", TELEGRAM_PAGE.format("Ana"))[0][0].held
    assert not read("direct-messages.js", posts()["tweets.js"])[0]


def test_gdelt_has_headlines_or_only_links():
    [found], _ = read("a.gkg.csv", GRAPH)
    assert (found.text, found.published, found.outlet) == (
        "Port & quay closed",
        DAY,
        "post.example",
    )
    event = "\t".join(["1", "20210304", "202103", "2021", *"x" * 57])
    assert "no text" in read("a.export.csv", event)[1][0]


def test_prose_beside_a_headline_is_never_dropped_in_silence_nor_are_notes_taken():
    table = separated([["title", "Verhaal"], [TITLE, TEXT]])
    assert "'Verhaal' may be the text" in read("a.csv", table)[1][0]
    assert read("a.csv", table, choices=Choices(columns={"text": None}))[0][0].text == TITLE
    assert read("a.csv", table.replace("Verhaal", "Notes"))[0][0].text == TITLE


@pytest.mark.parametrize(
    "reply", [{"status": "error", "message": "Too many requests"}, {"users": [USER]}, [{"": None}]]
)
def test_a_reply_without_articles_gives_none(reply):
    assert read("a.json", json.dumps(reply)) == ([], ["a.json: it holds no list of articles"])


def test_the_target_of_a_link_in_rtf_is_left_out():
    link = r'{\field{\*\fldinst{HYPERLINK "https://post.example/a"}}{\fldrslt{\ul the port}}}'
    assert read("a.rtf", rtf_file([f"They closed {link} today."]))[0][0].text == (
        "They closed the port today."
    )


def test_cells_that_repeat_past_the_limit_are_refused():
    assert "limit" in read("a.ods", ods(ods_row("text"), ods_row(TEXT, times=10**9)))[1][0]


@pytest.mark.parametrize(
    "layout",
    [
        "{title}\nIsland Post, {day} March 2021\n{text}\n==========",
        "Kop: {title}\nDatum: {day}.03.2021\n{text}",
        "Artikel {day} van 9\n{title}\n2021-03-0{day}\n{text}",
        "{title}\nMarch {day}, 2021\n{text}\n© 2021 Island Post",
    ],
)
def test_many_articles_in_an_unknown_layout_are_not_taken_for_one(layout):
    text = "\n\n".join(layout.format(title=TITLE, text=TEXT, day=day) for day in range(1, 6))
    assert "about 5 articles" in read("a.txt", text)[1][0]
    page = "".join(f"<p>{line}</p>" for line in text.split("\n"))
    assert "about 5 articles" in read("a.html", page)[1][0]
    assert len(read("a.txt", f"{TEXT * 9}\n{text}")[0]) == 1  # As comments, below an article.


def test_a_chronology_and_an_interview_are_one_article():
    chronology = "\n".join(f"{day} March 2021\n{TEXT}" for day in range(1, 6))
    interview = "4 March 2021\n" + f"Reporter: Why?\nMinister: {TEXT}\n" * 5
    assert [len(read("a.txt", text)[0]) for text in (chronology, interview)] == [1, 1]


def test_timelinejs_2(tmp_path):
    [entries] = read_timeline_file(write(tmp_path, {"a.json": TIMELINEJS_2}) / "a.json", "en")
    assert [(e.when.day, e.when.last_day, e.text) for e in entries] == [
        (DAY, DAY, "Aground. A tanker"),
        (date(2021, 4, 5), date(2021, 4, 7), "Refloated"),
    ]


def test_headlines_are_grouped_whatever_each_site_adds(workspace, tmp_path):
    titles = [TITLE, f"Opinion | {TITLE}", f"{TITLE} - The Island Post", f"{TITLE} - day 2"]
    report, _ = imported(
        workspace,
        tmp_path,
        {"a.csv": separated([["title", "date"], *([title, DAY] for title in titles)])},
    )
    assert (report.added, report.copies) == (4, 2)
