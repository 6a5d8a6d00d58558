"""Loopback servers that play publishers, Google News, GDELT and the Wayback Machine."""

import base64
import json
import re
import threading
import time
from contextlib import suppress
from dataclasses import replace
from datetime import date
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import pytest

from tlsdesk.ingest.web import fetcher
from tlsdesk.system.offline import set_offline

QUICK = fetcher.Manners(spacing=0, service_spacing=0, back_off=0.01)


class Reply(NamedTuple):
    body: bytes | str = b""
    status: int = 200
    headers: tuple = ()


def moved(url):
    return Reply(status=302, headers=(("Location", url),))


def page(title, published=None, head="", paragraphs=8):
    dated = f'<meta property="article:published_time" content="{published}">' if published else ""
    body = "".join(
        f"<p>Crews at {title} worked through the night, and the harbour master said that boom "
        f"number {number} had held against the tide while volunteers cleaned the northern beach "
        "and counted the birds that were brought in.</p>"
        for number in range(paragraphs)
    )
    return Reply(
        f'<html><head><meta charset="utf-8"><title>{title}</title>{dated}{head}</head>'
        f"<body><article><h1>{title}</h1>{body}</article></body></html>"
    )


def feed(*items):
    """Each item is a title, a link and a summary."""
    listed = "".join(
        f"<item><title>{escape(title)}</title><link>{escape(link)}</link>"
        f"<description>{summary}</description><pubDate>Tue, 02 Apr 2024 09:00:00 GMT</pubDate>"
        "</item>"
        for title, link, summary in items
    )
    channel = f"<channel><title>The Wire</title><language>en</language>{listed}</channel>"
    return Reply(f'<?xml version="1.0"?><rss version="2.0">{channel}</rss>')


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append((self.path, time.monotonic(), self.headers))
        with suppress(OSError):
            if reply := site.answer(self):
                body = reply.body.encode() if isinstance(reply.body, str) else reply.body
                self.send_response(reply.status)
                for name, value in {"Content-Length": len(body), **dict(reply.headers)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """A route is a reply, a list of replies to give in turn, or a function of the request."""

    request_queue_size = 64

    def __init__(self, routes=(), tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes, self.requests = dict(routes), []
        self.closing = threading.Event()
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.address}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def paths(self):
        return [path for path, *_ in self.requests]

    def answer(self, request):
        route = self.routes.get(request.path, Reply(status=404))
        if isinstance(route, list):
            route = route.pop(0) if route[1:] else route[0]
        return route(request) if callable(route) else route

    def stall(self, request):
        self.closing.wait(60)

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Story(NamedTuple):
    title: str
    day: date
    url: str
    lang: str = "en"
    is_old: bool = False


def _asked(request):
    return {name: value for name, [value] in parse_qs(urlsplit(request.path).query).items()}


class News(Site):
    """100 results at most, like Google. `routes` may replace "search", "feed" and "resolve"."""

    def __init__(self):
        super().__init__()
        self.stories, self.queries = [], []

    def link_id(self, number):
        story = self.stories[number]
        inner = story.url.encode() if story.is_old else b"AU_yqL%d" % number
        size = len(inner)
        length = bytes([size] if size < 128 else [size & 127 | 128, size >> 7])
        packed = b"\x08\x13\x22" + length + inner + b"\xd2\x01\x00"
        return base64.urlsafe_b64encode(packed).decode().rstrip("=")

    def answer(self, request):
        url = urlsplit(request.path)
        asked = _asked(request)
        if url.path == "/search":
            self.queries.append((asked["hl"], asked["q"]))
            return self.routes.get("search") or self._page(asked)
        if url.path == "/rss/search":
            return self.routes.get("feed") or self._feed(asked)
        if url.path.startswith("/rss/articles/"):
            signed = f'data-n-a-sg="signed-{url.path.split("/")[-1]}" data-n-a-ts="1700"'
            return self.routes.get("resolve") or Reply(f"<c-wiz><div {signed}></div></c-wiz>")
        if url.path.endswith("/batchexecute"):
            form = parse_qs(request.rfile.read(int(request.headers["Content-Length"])).decode())
            _, _, link, stamp, signature = json.loads(json.loads(form["f.req"][0])[0][0][1])
            assert (stamp, signature) == (1700, f"signed-{link}")
            number = int(re.search(rb"AU_yqL(\d+)", base64.urlsafe_b64decode(link + "=="))[1])
            found = json.dumps(["garturlres", self.stories[number].url, 1])
            return Reply(")]}'\n\n" + json.dumps([["wrb.fr", "Fbv4je", found], ["di", 9]]))
        return super().answer(request)

    def _found(self, asked):
        before, after = (re.search(f"{word}:(\\S+)", asked["q"])[1] for word in ("before", "after"))
        return [
            (self.link_id(number), story)
            for number, story in enumerate(self.stories)
            if story.lang == asked["hl"] and after < str(story.day) < before
        ][:100]

    def _page(self, asked):
        found = (
            f'<c-wiz data-node-index="1;{number}"><a href="./read/{link}?hl=en"></a>'
            f'<div data-n-tid="9">The Courier</div><a href="#">{escape(story.title)}</a>'
            f'<time datetime="{story.day}T08:00:00Z">il y a 3 jours</time></c-wiz>'
            for number, (link, story) in enumerate(self._found(asked))
        )
        return Reply(f'<meta charset="utf-8"><c-wiz>{"".join(found)}</c-wiz>')

    def _feed(self, asked):
        items = (
            f"<item><title>{escape(story.title)} - The Courier</title>"
            f"<link>{self.url}/rss/articles/{link}?oc=5</link>"
            f"<pubDate>{story.day:%a, %d %b %Y} 08:00:00 GMT</pubDate>"
            '<description>A link</description><source url="/">The Courier</source></item>'
            for link, story in self._found(asked)
        )
        return Reply(f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>')


class Gdelt(Site):
    """250 results at most. `routes` may replace "search"."""

    def __init__(self):
        super().__init__()
        self.stories, self.queries = [], []

    def answer(self, request):
        asked = _asked(request)
        self.queries.append(asked["query"])
        found = [
            {"url": story.url, "title": story.title, "seendate": f"{story.day:%Y%m%d}T080000Z"}
            for story in self.stories
            if asked["query"].endswith(f" sourcelang:{story.lang}")
            and asked["startdatetime"] <= f"{story.day:%Y%m%d}080000" <= asked["enddatetime"]
        ][: int(asked["maxrecords"])]
        return self.routes.get("search") or Reply(json.dumps({"articles": found} if found else {}))


class Archive(Site):
    """Lists each address's `copies` after one empty page. `routes` may replace "search"."""

    def __init__(self):
        super().__init__()
        self.copies = {}

    def answer(self, request):
        if copy := re.fullmatch(r"/web/2024040(\d)120000id_/(.*)", request.path):
            return self.copies[copy[2]][int(copy[1]) - 1]
        asked = _asked(request)
        lines = [
            f"key 2024040{n}120000 {asked['url']} text/html 200 DIGEST{n} 900\n"
            for n, _ in enumerate(self.copies.get(asked["url"], ()), 1)
        ]
        listed = "".join(lines) if asked.get("resumeKey") == "next" else "\nnext\n"
        return self.routes.get("search") or Reply(listed)


class Web:
    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        self.news = News()
        self.gdelt, self.archive = Gdelt(), Archive()
        self.sites, self._public = [self.news, self.gdelt, self.archive], []
        monkeypatch.setenv("TLSDESK_GDELT_SERVICE", self.gdelt.url)
        monkeypatch.setenv("TLSDESK_WAYBACK_SERVICE", self.archive.url)
        monkeypatch.setenv("TLSDESK_NEWS_SERVICE", self.news.url)

    def site(self, routes=(), *, private=False, tls=None):
        """Unless it is private, links may lead to it as if it were on the internet."""
        self.sites.append(site := Site(routes, tls))
        self._public += [] if private else [site.address]
        self._monkeypatch.setenv("TLSDESK_TRUSTED_SERVERS", ",".join(self._public))
        return site

    def manners(self, **changes):
        self._monkeypatch.setattr(fetcher, "MANNERS", replace(QUICK, **changes))


@pytest.fixture
def web(monkeypatch):
    # No proxy of this machine is used, also where the system has settings of its own.
    monkeypatch.setenv("no_proxy", "*")
    made = Web(monkeypatch)
    made.manners()
    yield made
    set_offline(False)
    for site in made.sites:
        site.stop()
