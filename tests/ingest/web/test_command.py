import json
import subprocess
import sys
import threading
from datetime import date

from tests.cli.test_commands import tlsdesk
from tests.ingest.web.stand_ins import Story, page

__all__ = ["tlsdesk"]


def test_a_plan_sends_nothing_and_makes_no_project(web, tlsdesk, tmp_path):
    words = ("--lang", "es,fr", "--keywords", "Sarvela", "--keywords", "FR=marée noire, Sarvela")
    days = ("--from", "1 April 2024", "--to", "2024-04-07", "--match", "any", "--budget", 10)
    assert tlsdesk("collect", "p.tlsdesk", *words, *days, "--plan") == (
        0,
        "search\tes\t2024-04-01\t2024-04-07\tSarvela\n"
        'search\tfr\t2024-04-01\t2024-04-07\t"marée noire" OR Sarvela\n',
        "2 queries to Google News, for up to 10 articles in each language. Nothing was sent.\n",
    )
    assert tlsdesk("offline", "on") == tlsdesk("offline") == (0, "on\n", "")
    status, _, said = tlsdesk("collect", "p.tlsdesk", *words)
    assert (status, "tlsdesk offline off" in said) == (1, True)
    assert tlsdesk("collect", "p.tlsdesk", "--url", web.news.url, *days)[0] == 1
    assert list(tmp_path.iterdir()) == web.news.requests == []


def test_gdelt_the_archive_and_a_repeat(web, tlsdesk):
    paper, today = web.site({"/b": page("B")}), date.today()
    web.gdelt.stories = [Story("A", today, f"{paper.url}/a")]
    web.archive.copies[f"{paper.url}/a"] = [page("Whole A")]
    search = ("collect", "p.tlsdesk", "--gdelt", "--keywords", "spill", "--from", today)
    assert tlsdesk(*search, "--google")[0] == 1
    assert tlsdesk(*search, "--wayback") == (0, "1 article added\n", "")
    web.gdelt.stories.append(Story("B", today, f"{paper.url}/b"))
    repeat = ("collect", "p.tlsdesk", "--repeat")
    assert tlsdesk(*repeat, "--plan")[1] == f"search\ten\t{today}\t{today}\tspill\n"
    assert tlsdesk(*repeat) == (0, "1 article added, 1 already present\n", "")


def test_a_killed_command_resumes(web, tlsdesk, tmp_path):
    site, stalled = web.site({"/a": page("A", "2024-04-03")}), threading.Event()
    site.routes["/robots.txt"] = [lambda r: stalled.set() or site.stall(r), page("None")]
    (tmp_path / "list.txt").write_text(f"To read\n{site.url}/a\n{site.url}/gone\n")
    command = [sys.executable, "-m", "tlsdesk", "collect", "spill.tlsdesk", "--urls", "list.txt"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        assert stalled.wait(60)
        running.kill()
        assert running.stderr.read() == "skipped: 'To read' holds no address\n"
    assert tlsdesk("collect", "spill.tlsdesk", "--resume")[:2] == (1, "1 article added, 1 failed\n")
    log = tlsdesk("collect", "spill.tlsdesk", "--topic", "spill", "--log", "--json")[1]
    assert [(r["outcome"], r["first"], r["url"]) for r in map(json.loads, log.splitlines())] == [
        ("added", "2024-04-03", f"{site.url}/a"),
        ("failed", None, f"{site.url}/gone"),
    ]


def test_a_collection_is_undone_and_an_erased_page_is_not_kept_again(web, tlsdesk, tmp_path):
    site = web.site({"/a": page("Quarrington", "2024-04-03"), "/b": page("Ferries", "2024-04-04")})
    collect = ("collect", "p.tlsdesk", "--topic", "port", "--url", f"{site.url}/a", f"{site.url}/b")
    tlsdesk(*collect)
    assert tlsdesk("imports", "p.tlsdesk")[1].split("\t")[2] == "The web"
    assert tlsdesk("imports", "p.tlsdesk", "--undo", 1)[1] == "Took out 2 articles and 1 topic.\n"
    tlsdesk(*collect)
    found = json.loads(tlsdesk("articles", "p.tlsdesk", "--search", "Quarrington", "--json")[1])
    assert tlsdesk("erase", "p.tlsdesk", found["id"], "--yes")[0] == 0
    tlsdesk(*collect)
    assert b"quarrington" not in (tmp_path / "p.tlsdesk").read_bytes().lower()
    assert tlsdesk("articles", "p.tlsdesk")[1].count("\n") == 1
