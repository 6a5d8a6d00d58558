from datetime import date

import pytest

from tests.ingest.samples import STORY, TITLE, page, stated
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.readers.feeds import parse_feed
from tlsdesk.ingest.readers.web_page import MAX_PAGE_TAGS, read_page

DAY = date(2021, 3, 18)
LINKED = '<script type="application/ld+json">{"datePublished": "2021-03-18T22:10-05:00"}</script>'


def test_a_page_gives_its_story_and_not_its_furniture():
    data = page(stated("2021-03-18")).encode()
    found = read_page(data, "https://post.example/a")
    assert found.text == "\n".join(STORY)
    assert (found.title, found.outlet, found.published) == (TITLE, "Island Post", DAY)
    assert (found.capture.data, found.capture.url) == (data, "https://post.example/a")


@pytest.mark.parametrize(
    ("head", "byline", "url"),
    [
        (stated("2021-03-18T23:30:00-05:00"), "", ""),
        (stated("2021-03-19T03:10:00Z") + LINKED, "", ""),
        (stated("2021-03-19T03:10:00Z"), "March 18, 2021 10:10 PM", ""),
        (stated("2021-03-19T03:10:00Z"), "", "https://post.example/2021/03/18/a"),
        (stated("2021-03-17T23:30:00Z"), "", "https://example.it/a"),
        (stated("2021-03-18T12:00:00Z"), "Updated 2 April 2021", ""),
        ('<meta name="dc.date" content="2021-03-18">', "Updated 2 April 2021", ""),
        ('<meta name="lastmod" content="2021-04-02">', "By Ana Roig, 18 March 2021", ""),
    ],
)
def test_the_day_is_the_publishers(head, byline, url):
    assert read_page(page(head, byline).encode(), url).published == DAY


def test_a_date_in_the_story_or_the_copyright_is_not_the_pages():
    body = ["The tanker had left the mainland on 2 March 2021 with a cargo of fuel oil.", *STORY]
    assert read_page(page(body=body).encode()).published is None


def test_a_servers_charset_is_used_unless_it_is_only_a_default():
    russian = ["Порт Сарвелы закрыт после того, как танкер сел на мель у северного рифа. " * 4]
    markup = page(body=russian)
    for data, charset in (
        (markup.encode("koi8-r", "ignore"), "koi8-r"),
        (markup.encode(), "latin1"),
    ):
        assert russian[0].strip() in read_page(data, charset=charset).text


@pytest.mark.parametrize("body", [b"<p>x" * MAX_PAGE_TAGS, b"<div>" * 3000], ids=["many", "deep"])
def test_a_page_past_a_limit_is_refused(body):
    with pytest.raises(InputError, match="limit"):
        read_page(b"<html><body>" + body)


def test_a_large_embedded_picture_does_not_end_the_page():
    picture = f'<img src="data:image/png;base64,{"A" * 11_000_000}">'
    assert STORY[-1] in read_page(page(byline=picture).encode()).text


def test_a_feed_keeps_local_days_and_expands_no_entity(tmp_path):
    (tmp_path / "secret").write_text("SECRET")
    feed = f"""<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY a "EXPANDED">
        <!ENTITY b SYSTEM "{(tmp_path / "secret").as_uri()}">]>
        <rss version="2.0"><channel><title>Island Post</title><item><title>Port &a; &b;</title>
        <link>/a</link><pubDate>Thu, 18 Mar 2021 23:30:00 -0500</pubDate>
        <description>&lt;p&gt;One.&lt;/p&gt;&lt;p&gt;Two.&lt;/p&gt;</description></item>
        <item><title>No date</title></item></channel></rss>"""
    first, second = parse_feed(feed.encode(), "https://post.example/feed")
    assert (first.url, first.published, first.text) == (
        "https://post.example/a",
        DAY,
        "One.\nTwo.",
    )
    assert (first.outlet, second.published) == ("Island Post", None)
    assert "SECRET" not in first.title
    assert "EXPANDED" not in first.title


def test_a_path_is_not_taken_for_a_feed_to_open(tmp_path):
    (tmp_path / "a.rss").write_text('<rss version="2.0"><channel/></rss>')
    with pytest.raises(InputError, match="not an RSS"):
        parse_feed(bytes(tmp_path / "a.rss"))
