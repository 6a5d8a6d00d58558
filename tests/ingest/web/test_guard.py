import shutil
import socket
import ssl
import subprocess
from ipaddress import IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.web.stand_ins import feed, moved, page
from tlsdesk.domain.corpus.collections import CollectRequest
from tlsdesk.ingest.web import guard
from tlsdesk.ingest.web.addresses import is_public, looks_public

PRIVATE_RANGES = (
    *("0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16"),
    *("172.16.0.0/12", "192.0.0.0/24", "192.168.0.0/16", "198.18.0.0/15", "224.0.0.0/3"),
    *("::/96", "fc00::/7", "fe80::/10", "fec0::/10", "ff00::/8", "2001::/32", "64:ff9b:1::/48"),
)


@given(st.tuples(*(st.ip_addresses(network=network) for network in PRIVATE_RANGES)))
def test_no_spelling_of_a_private_address_is_public(addresses):
    for ip in addresses:
        spellings = [ip]
        if ip.version == 4:
            spellings += [
                f"::ffff:{ip}",
                f"64:ff9b::{ip}",
                IPv6Address(0x2002 << 112 | int(ip) << 80),
            ]
        assert not any(is_public(str(spelling)) for spelling in spellings)


def test_public_addresses_and_names():
    assert all(map(looks_public, ["8.8.8.8", "2606:4700::1", "64:ff9b::808:808", "a.example.org"]))
    local = ["localhost", "wiki", "a.localhost.", "nas.local", "2130706433", "127.1", "1.0x7f"]
    assert not any(map(looks_public, local))


@pytest.fixture
def names(monkeypatch):
    """Stands in for the resolver. Each name has a list of answers, which are given in turn."""
    answers = {"127.0.0.1": ["127.0.0.1"]}

    def look_up(host, *_, **__):
        if host not in answers:
            raise socket.gaierror
        address = answers[host].pop(0) if answers[host][1:] else answers[host][0]
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, 0))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return answers


def test_no_feed_or_redirect_leads_to_another_private_server(web, workspace, names):
    names["inside.test"] = ["127.0.0.1"]
    inside, typed = web.site(private=True), web.site({"/own": page("Own")}, private=True)
    typed.routes["/away"] = moved(f"{inside.url}/a")
    links = ("/own", "/away", f"{inside.url}/b", f"http://inside.test:{inside.server_port}/c")
    typed.routes["/rss"] = feed(*(("Title", link, "") for link in links))
    workspace.collect(CollectRequest(feeds=(f"{typed.url}/rss",)), "spill")
    _, own, *others = workspace.collection_log()
    assert own.outcome == "added"
    assert [(t.outcome, "a private address" in t.detail) for t in others] == [("blocked", True)] * 3
    assert inside.requests == []


def test_the_address_that_was_checked_is_the_one_connected_to(web, fetch, names, monkeypatch):
    """Here 127.0.0.1 plays a public address, and the name turns private after two lookups."""
    monkeypatch.setattr(guard, "is_public", lambda address: address == "127.0.0.1")
    names["turncoat.test"] = ["127.0.0.1", "127.0.0.1", "127.0.0.2"]
    site = web.site({"/a": moved("/b")}, private=True)
    host = f"turncoat.test:{site.server_port}"
    assert fetch(f"http://{host}/a") == [("blocked", f"it leads to {host}, a private address")]
    assert [(path, headers["Host"]) for path, _, headers in site.requests] == [
        ("/robots.txt", host),
        ("/a", host),
    ]


def test_a_proxy_is_used_but_not_for_what_is_seen_to_be_private(web, workspace, names, monkeypatch):
    names["inside.test"] = ["127.0.0.1"]
    inside = web.site(private=True)
    links = ("http://paper.test/a", inside.url, "http://inside.test/", "http://wiki/")
    listing = feed(*(("Title", link, "") for link in links))
    proxy = web.site({"http://wire.test/": listing, "http://paper.test/a": page("A")}, private=True)
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "none.test")
    workspace.collect(CollectRequest(feeds=("http://wire.test/",)), "spill")
    assert [t.outcome for t in workspace.collection_log()] == ["listed", "added", *["blocked"] * 3]
    assert {path.split("/")[2] for path in proxy.paths} == {"wire.test", "paper.test"}


def test_a_refusal_is_told_from_a_proxy_that_is_down(web, workspace, fetch, names, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert fetch(f"{url}/a") == [("failed", "the connection failed: it was refused")]
        monkeypatch.setenv("http_proxy", url)
        monkeypatch.setenv("no_proxy", "none.test")
        assert "the proxy did not pass it on" in fetch("http://paper.test/b")[0][1]
    assert workspace.dead_links("spill") == (f"{url}/a",)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_certificate_is_checked_against_the_name(web, fetch, names, monkeypatch, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=paper.test"
    command = [*make.split(), "-addext", "subjectAltName=DNS:paper.test"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    names |= {"paper.test": ["127.0.0.1"], "other.test": ["127.0.0.1"]}
    port = web.site({"/a": page("A")}, tls=tls).server_port
    right, wrong, unknown = fetch(*(f"https://{n}.test:{port}/a" for n in ("paper", "other", "no")))
    assert (right[0], wrong[0], unknown[0]) == ("added", "failed", "failed")
    assert "does not trust its certificate (Hostname mismatch" in wrong[1]
    assert "not found" in unknown[1]
