import gzip
import threading
from datetime import date
from itertools import pairwise

import pytest
import typst

from tests.ingest.web.stand_ins import Reply, feed, moved, page
from tlsdesk.domain.corpus.collections import CollectRequest
from tlsdesk.domain.errors import CancelledError, InputError
from tlsdesk.ingest.web.exchange import MAX_BODY_BYTES
from tlsdesk.ingest.web.fetcher import seconds_to_wait
from tlsdesk.store.articles import captures
from tlsdesk.system.offline import OfflineError, set_offline
from tlsdesk.workspace import Workspace, models

ADDED = ("added", "")
DAY = "2024-04-03"
GZIP = (("Content-Encoding", "gzip"),)


def titles(workspace):
    return sorted(workspace.article(i).title for i in workspace.article_ids("spill"))


def too_many(seconds):
    return Reply(status=429, headers=(("Retry-After", seconds),))


def test_a_page_is_kept_with_its_bytes_and_fetched_only_once(web, workspace, fetch):
    body = page("Sarvela", DAY).body.encode()
    site = web.site({"/short": moved("/a"), "/a": Reply(gzip.compress(body), 200, GZIP)})
    assert fetch(f"{site.url}/short?utm_source=mail#top") == [ADDED]
    article = workspace.article(workspace.article_ids()[0])
    assert (article.url, article.published) == (f"{site.url}/a", date(2024, 4, 3))
    assert captures.capture(workspace._project, article.sha256).data == body
    assert fetch(f"{site.url}/short") == [("duplicate", "")]
    assert site.paths == ["/robots.txt", "/short", "/a"]
    assert site.requests[0][2]["User-Agent"].startswith("tlsdesk/")
    assert workspace.history()[1][1:] == ("Collect from the web", "spill: 1 article added")


def test_each_way_to_fail_has_its_own_outcome(web, workspace, fetch):
    locked = '<script type="application/ld+json">{"isAccessibleForFree": "False"}</script>'
    bomb = gzip.compress(bytes(MAX_BODY_BYTES + 1))

    def endless(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        while True:
            request.wfile.write(bytes(2**20))

    cases = {
        "/gone": (Reply(status=404), "failed", "404"),
        "/refused": (Reply(status=403), "blocked", "403"),
        "/pay": (Reply(status=402), "paywalled", "402"),
        "/teaser": (page("Teaser", DAY, locked, paragraphs=2), "paywalled", "opening"),
        "/whole": (page("Whole", DAY, locked), "added", ""),
        "/undated": (page("Undated"), "added", "no date"),
        "/empty": (Reply("<html><body></body></html>"), "failed", "no article"),
        "/loop": (moved("/loop"), "failed", "without end"),
        "/file": (moved("ftp://127.0.0.1/a"), "failed", "not an http"),
        "/film": (Reply(b"\0", 200, (("Content-Type", "video/mp4"),)), "failed", "video/mp4"),
        "/huge": (Reply(b"", 200, (("Content-Length", 10**10),)), "failed", "limit of 20 MB"),
        "/endless": (endless, "failed", "limit of 20 MB"),
        "/bomb": (Reply(bomb, 200, GZIP), "failed", "limit of 20 MB"),
        "/cut": (Reply(b"<p>", 200, (("Content-Length", 99),)), "failed", "connection failed"),
        "/broken": (Reply(status=500), "failed", "500"),
    }
    site = web.site({path: reply for path, (reply, *_) in cases.items()})
    log = fetch(*(site.url + path for path in cases))
    assert [outcome for outcome, _ in log] == [outcome for _, outcome, _ in cases.values()]
    for (_, detail), (*_, expected) in zip(log, cases.values(), strict=True):
        assert expected in detail
    assert titles(workspace) == ["Teaser", "Undated", "Whole"]
    assert [t.url for t in workspace.collection_log() if t.can_resume] == [
        f"{site.url}/cut",
        f"{site.url}/broken",
    ]


WALL = Reply("<main><p>We use cookies to measure ads.</p><p>Accept all</p></main>")


@pytest.mark.parametrize("wall", [WALL, moved("/consent?to=a")], ids=["shown", "redirect"])
def test_a_cookie_wall_is_blocked_and_tried_again(web, workspace, wall):
    site = web.site({"/a": [wall, page("Whole", DAY)], "/rss": feed(("Headline", "/a", ""))})
    report = workspace.collect(CollectRequest(feeds=(f"{site.url}/rss",)), "spill")
    assert (str(report), titles(workspace)) == ("0 articles added, 1 blocked", ["Headline"])
    assert "asks for consent to cookies" in workspace.collection_log()[-1].detail
    workspace.resume_collection()
    assert titles(workspace) == ["Whole"]


def test_a_wall_that_was_kept_as_the_article_gives_way(web, workspace, fetch, monkeypatch):
    site = web.site({"/a": [WALL, page("Whole", DAY)]})
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("tlsdesk.ingest.readers.web_page.wall", lambda _: "")
        assert fetch(f"{site.url}/a")[0][0] == "added"
    assert (fetch(f"{site.url}/a"), titles(workspace)) == ([ADDED], ["Whole"])


def test_stalls_and_trickles_time_out_and_a_dead_host_is_given_up(web, fetch):
    def trickle(request):
        request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        while not request.server.closing.wait(0.02):
            request.wfile.write(b" ")

    web.manners(silence=0.3, whole_answer=0.4)
    dead, slow = web.site(), web.site({"/robots.txt": trickle})
    dead.routes["/robots.txt"] = dead.stall
    log = fetch(f"{slow.url}/a", *(f"{dead.url}/{number}" for number in range(5)))
    late = ("failed", "the server took too long")
    assert log == [late] * 4 + [("failed", f"not asked, because earlier {late[1]}")] * 2


def test_robots_rules_hold_also_after_a_redirect(web, fetch):
    rules = "User-agent: *\nDisallow: /*/private$\nDisallow: /a\nAllow: /a/open\n"
    site = web.site({"/robots.txt": Reply(rules), "/a/open": page("Open", DAY), "/b": moved("/a")})
    down = web.site({"/robots.txt": Reply(status=500)})
    forbidden = ("blocked", "its robots.txt forbids it")
    assert fetch(*(site.url + p for p in ("/x/private", "/a/open", "/b")), down.url) == [
        *(forbidden, ADDED, forbidden),
        ("failed", "its robots.txt could not be read (500)"),
    ]
    assert (site.paths, down.paths) == (["/robots.txt", "/a/open", "/b"], ["/robots.txt"])


def test_hosts_are_fetched_side_by_side_and_each_is_spaced(web, fetch):
    both = threading.Barrier(2, timeout=20)

    def when_both_are_asked(request):
        both.wait()
        return Reply(status=410)

    web.manners(spacing=0.1)
    plain = web.site({"/a": when_both_are_asked})
    slower = web.site(
        {"/a": when_both_are_asked, "/robots.txt": Reply("User-agent: *\nCrawl-delay: 0.25")}
    )
    log = fetch(*(site.url + path for site in (plain, slower) for path in ("/a", "/b")))
    assert [detail.split()[3] for _, detail in log] == ["410", "404"] * 2
    for site, spacing in ((plain, 0.1), (slower, 0.25)):
        assert min(b[1] - a[1] for a, b in pairwise(site.requests[1:])) >= spacing


def test_a_long_crawl_delay_allows_one_page_and_outlasts_the_run(web, workspace, fetch):
    site = web.site({"/robots.txt": Reply("User-agent: *\nCrawl-delay: 600"), "/a": page("A", DAY)})
    looping = web.site({"/robots.txt": moved("/robots.txt"), "/c": page("C", DAY)})
    log = fetch(f"{site.url}/a", f"{site.url}/b", f"{looping.url}/c")
    assert [outcome for outcome, _ in log] == ["added", "blocked", "added"]
    workspace.resume_collection()
    assert site.paths == ["/robots.txt", "/a"]


def test_a_run_stops_with_its_topic_and_the_queue_returns_with_an_undo(web, workspace, fetch):
    def delete_topic(request):
        with Workspace(workspace.path) as other:
            other.delete_topic("spill")
        return page("A", DAY)

    site = web.site({"/a": [delete_topic, page("A", DAY)]})
    with pytest.raises(InputError, match="spill was deleted"):
        fetch(f"{site.url}/a")
    workspace.undo()
    assert workspace.resume_collection().added == 1


def test_a_long_list_is_read_in_worker_processes(web, workspace, fetch):
    sites = [web.site({f"/{n}": page(f"{s}-{n}", DAY) for n in range(20)}) for s in "abc"]
    assert fetch(*(site.url + path for site in sites for path in site.routes)) == [ADDED] * 60
    assert len(set(titles(workspace))) == 60


def test_a_link_to_a_pdf_gives_its_text(web, workspace, fetch):
    text = "The port authority has closed the northern quay until further notice."
    site = web.site({"/notice": Reply(typst.compile(text.encode()))})
    assert fetch(f"{site.url}/notice") == [("added", "it gives no date")]
    assert workspace.article(workspace.article_ids()[0]).text == text


def test_a_short_retry_after_is_waited_for_and_a_long_one_outlasts_the_run(web, workspace, fetch):
    brief, long = web.site({"/a": [too_many(1), page("A", DAY)]}), web.site({"/a": too_many(900)})
    log = fetch(f"{brief.url}/a", f"{long.url}/a", f"{long.url}/b")
    assert [outcome for outcome, _ in log] == ["added", "blocked", "blocked"]
    assert brief.requests[2][1] - brief.requests[1][1] >= 1
    assert workspace.resume_collection().resumable == 2
    assert long.paths == ["/robots.txt", "/a"]
    workspace.discard_collection()
    with pytest.raises(InputError, match="no collection to resume"):
        workspace.resume_collection()


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("30", 30),
        ("Thu, 01 Jan 1970 00:02:00 GMT", 100),
        ("-5", 0),
        ("soon", 0),
        ("9" * 999, 86400),
    ],
    ids=range(5),
)
def test_retry_after(header, seconds):
    assert seconds_to_wait(header, now=20) == seconds


def test_a_cancel_in_a_stall_keeps_what_arrived_and_resumes_from_there(web, workspace, fetch):
    site = web.site({"/a": page("A", DAY), "/c": page("C", DAY)})
    site.routes["/b"] = [site.stall, page("B", DAY)]

    def cancel_once_stalled(*_):
        if "/b" in site.paths:
            raise CancelledError

    with pytest.raises(CancelledError):
        fetch(*(site.url + path for path in ("/a", "/b", "/c")), progress=cancel_once_stalled)
    assert (titles(workspace), workspace.unfinished_collection()) == (["A"], 2)
    with Workspace(workspace.path) as reopened:
        assert str(reopened.resume_collection()) == "2 articles added"
    assert (titles(workspace), site.paths.count("/a")) == (["A", "B", "C"], 1)


def test_a_feed_is_found_from_its_site_and_nothing_that_it_lists_is_lost(web, workspace):
    site = web.site({"/a": page("Full story"), "/b": [Reply(status=500), page("B", DAY)]})
    site.routes["/"] = Reply('<link rel="alternate" type="application/rss+xml" href="/rss">')
    site.routes["/rss"] = feed(
        ("First", "/a", ""),
        ("Second", "/b", "The boom gave way."),
        ("Third", "", "A note with no link."),
        ("Fourth", "javascript:x()", ""),
    )
    report = workspace.collect(CollectRequest(feeds=(site.url,)), "spill")
    assert str(report) == "1 article added, 2 failed, 1 headline only"
    held = {a.title: a for a in map(workspace.article, workspace.article_ids("spill"))}
    assert {article.published for article in held.values()} == {date(2024, 4, 2)}
    assert (held["Second"].text, held["Fourth"].url) == ("Second\nThe boom gave way.", "")
    workspace.resume_collection()
    assert titles(workspace) == ["B", "Fourth", "Full story", "Third"]
    again = workspace.collect(CollectRequest(feeds=tuple(workspace.usual_feeds("spill"))))
    assert (again.added, len(titles(workspace)), site.paths.count("/a")) == (0, 4, 1)


def test_the_offline_switch_stops_a_run_and_forbids_the_next(web, workspace, fetch, monkeypatch):
    site = web.site()

    def switch_and_stall(request):
        set_offline(True)
        site.stall(request)

    site.routes["/a"] = switch_and_stall
    monkeypatch.setenv("HF_ENDPOINT", site.url)
    for use in (
        lambda: fetch(f"{site.url}/a", f"{site.url}/b"),
        lambda: fetch(f"{site.url}/c"),
        workspace.resume_collection,
        lambda: models.install("distiluse"),
        lambda: models.install("fr-en"),
    ):
        with pytest.raises(OfflineError):
            use()
    assert (site.paths, workspace.unfinished_collection()) == (["/robots.txt", "/a"], 2)


def test_a_stalled_download_can_be_cancelled(web, monkeypatch):
    site = web.site()
    site.routes["/api/models/owner/model?blobs=true"] = site.stall
    monkeypatch.setenv("HF_ENDPOINT", site.url)

    def cancel_once_stalled(*_):
        if site.paths:
            raise CancelledError

    with pytest.raises(CancelledError):
        models.install("owner/model", progress=cancel_once_stalled)
