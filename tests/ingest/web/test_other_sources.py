"""GDELT, the Wayback Machine, and repeating a collection."""

from datetime import date, timedelta

import pytest

from tests.ingest.web.stand_ins import Reply, Story, feed, moved, page
from tests.ingest.web.test_google_news import articles, queued
from tlsdesk.domain.corpus.collections import CollectRequest, NewsSearch, Outcome, Task, TaskKind
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.web.wayback import for_archive
from tlsdesk.workspace import Keyword

TODAY = date.today()
WAYBACK = CollectRequest(wayback=True)
CONSENT = moved("https://consent.service.invalid/")


def ago(days):
    return TODAY - timedelta(days)


def gdelt(first=6, last=0, budget=10, **keywords):
    search = NewsSearch(
        keywords or {"en": ("spill",)}, ago(first), ago(last), budget, True, "gdelt"
    )
    return CollectRequest(search)


def test_gdelt_is_asked_in_english_and_gives_the_publishers_own_pages(web, workspace):
    paper, inside = web.site({"/a": page("Whole A")}), web.site(private=True)
    web.gdelt.stories = [
        Story("A", ago(2), f"{paper.url}/a?utm_source=x", "fr"),
        Story("Inside", ago(2), inside.url, "fr"),
    ]
    workspace.create_topic("spill")
    words = [("oil spill", "en"), ("tanker", "en"), ("marée noire", "fr")]
    workspace.add_keywords([Keyword(*each) for each in words], "spill")
    report = workspace.collect(gdelt(fr=(), es=("slick", "-paint")), "spill")
    assert web.gdelt.queries == [
        '("oil spill" OR tanker) sourcelang:fr',
        "slick -paint sourcelang:es",
    ]
    assert str(report) == "1 article added, 1 blocked. Searches and feeds: 1 with no news"
    assert articles(workspace)["Whole A"].published == ago(2)
    assert web.news.requests == inside.requests == []


def test_gdelt_is_paged_by_time(web, workspace):
    web.gdelt.stories = [
        Story("A", ago(day), f"{web.gdelt.url}/{day}/{n}") for day in (0, 1) for n in range(140)
    ]
    pages = queued(workspace, gdelt(first=11, budget=270))
    assert len({task.url for task in pages}) == 270
    searches = [task for task in workspace.collection_log() if task.kind == "search"]
    assert [(t.outcome == "split", t.source) for t in searches[-3:]] == [
        (True, "gdelt"),
        *[(False, "gdelt")] * 2,
    ]


@pytest.mark.parametrize(
    ("reply", "outcome", "cause"),
    [
        (Reply(status=429), "blocked", "429"),
        (Reply("Please limit requests to one every 5 seconds."), "blocked", "5 seconds"),
        (Reply("<p>The specified phrase is too short.</p>"), "failed", "too short"),
        (Reply('{"results": []}'), "failed", "may have changed"),
        (Reply('{"articles": [{"link": "a"}]}'), "failed", "may have changed"),
        (Reply(""), "failed", "no results"),
        (CONSENT, "blocked", "GDELT asks for consent"),
    ],
    ids=range(7),
)
def test_a_failure_of_gdelt_is_never_no_news(web, workspace, reply, outcome, cause):
    web.gdelt.routes["search"] = reply
    report = workspace.collect(gdelt(), "spill")
    [task] = workspace.collection_log()
    assert (task.outcome, report.resumable, report.needs_consent) == (outcome, 1, False)
    assert cause in task.detail


def test_gdelts_silence_on_old_days_is_unknown_and_its_loose_json_is_read(web, workspace):
    workspace.collect(gdelt(first=400, last=399), "spill")
    assert [gap.outcome for gap in workspace.collection_gaps()] == ["failed"]
    listed = f'{{"articles": [{{"url": "{web.gdelt.url}/a", "title": "It\\\'s\t\\"A\\""}}]}}'
    web.gdelt.routes["search"] = Reply(listed)
    assert [task.title for task in queued(workspace, gdelt())] == ['It\'s "A"']


def test_dead_links_go_to_the_archive_only_on_request(web, workspace):
    site = web.site({"/pay": Reply(status=402), "/no": Reply(status=403)})
    names = ("gone?token=1234abcd", "never", "pay", "no")
    site.routes["/rss"] = feed(*((name[:5], f"/{name}", "") for name in names))
    wall = Reply("<main><p>We use cookies to measure ads.</p></main>")
    web.archive.copies[f"{site.url}/gone"] = [wall, page("Whole", "2024-03-30")]
    workspace.collect(CollectRequest(feeds=(f"{site.url}/rss",)), "spill")
    plan = workspace.plan_collection(WAYBACK)
    assert (plan.dead_links, web.archive.requests) == (
        (f"{site.url}/gone", f"{site.url}/never"),
        [],
    )

    assert str(workspace.collect(WAYBACK)) == "1 article added, 1 failed"
    held = articles(workspace)
    assert sorted(held) == ["Whole", "never", "no", "pay"]
    assert len(workspace.article_ids("spill")) == 4
    assert held["Whole"].published == date(2024, 3, 30)
    assert held["Whole"].url == f"{web.archive.url}/web/20240402120000/{site.url}/gone"
    assert "has no copy" in workspace.collection_log()[-1].detail
    with pytest.raises(InputError, match="no dead link"):
        workspace.collect(WAYBACK)


@pytest.mark.parametrize(
    ("reply", "outcome", "can_resume"),
    [
        (Reply(status=429), "blocked", True),
        (Reply("RobotAccessControlException: Blocked By Robots"), "blocked", False),
        (Reply("AdministrativeAccessControlException", 403), "blocked", False),
        (Reply("<html>A new design</html>"), "failed", True),
        (Reply("\nagain\n"), "failed", True),
        (CONSENT, "blocked", True),
    ],
    ids=range(6),
)
def test_a_failure_of_the_archive_is_not_taken_for_no_copy(
    web, workspace, reply, outcome, can_resume
):
    web.archive.routes["search"] = reply
    workspace.collect(CollectRequest(urls=(f"{web.site().url}/a",), wayback=True), "spill")
    [task] = workspace.collection_log()
    assert (task.outcome, task.can_resume, "no copy" in task.detail) == (outcome, can_resume, False)


def test_the_public_archive_is_told_of_no_private_address():
    def asked(url):
        return for_archive(
            Task(TaskKind.PAGE, url, outcome=Outcome.FAILED, detail="the server answered 404")
        )

    assert asked("https://post.example/a").url.endswith("/web/*/https://post.example/a")
    assert asked("http://wiki.corp/plans") is asked("http://10.0.0.5/a") is None


def test_a_repeat_goes_on_from_the_last_day_and_piles_up_no_retries(web, workspace):
    site = web.site({f"/{name}": page(name) for name in ("old", "late", "new", "item")})
    site.routes |= {"/rss": feed(("Down", "/down", "")), "/down": Reply(status=500)}
    web.news.stories = [Story("old", ago(5), f"{site.url}/old")]
    workspace.create_topic("spill")
    with pytest.raises(InputError, match="no search or feed to repeat"):
        workspace.repeat_collection()
    search = NewsSearch({"en": ("oil spill",)}, ago(9), ago(5), 10)
    workspace.collect(CollectRequest(search, (f"{site.url}/rss",)), "spill")
    web.news.stories += [Story(n, ago(d), f"{site.url}/{n}") for n, d in (("late", 5), ("new", 0))]
    site.routes["/rss"] = feed(("Down", "/down", ""), ("Item", "/item", ""))

    assert workspace.plan_repeat().queries == (("en", ago(5), TODAY, '"oil spill"'),)
    assert workspace.repeat_collection().added == 3
    assert workspace.plan_repeat().queries == (("en", TODAY, TODAY, '"oil spill"'),)
    again = workspace.repeat_collection()
    assert (again.added, again.resumable, site.paths.count("/old")) == (0, 1, 1)
    assert sorted(articles(workspace)) == ["Down", "item", "late", "new", "old"]
