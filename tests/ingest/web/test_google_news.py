from datetime import date, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.web.stand_ins import Reply, Story, moved, page
from tlsdesk.domain.corpus.collections import CollectRequest, Gap, NewsSearch
from tlsdesk.domain.errors import CancelledError, InputError
from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.ingest.web.queries import query_words, windows


def april(day):
    return date(2024, 4, day)


def search(last=14, budget=20, **keywords):
    return CollectRequest(NewsSearch(keywords or {"en": ("spill",)}, april(1), april(last), budget))


def articles(workspace):
    return {a.title: a for a in map(workspace.article, workspace.article_ids("spill"))}


def test_from_keywords_to_articles_and_gaps(web, workspace):
    long_path = "/old/" + "x" * 150
    paper = web.site(
        {"/own": page("Own", "2024-04-02"), long_path: page("Old"), "/pay": Reply(status=402)}
    )
    inside = web.site(private=True)
    web.news.stories = [
        Story("Own date", april(3), f"{paper.url}/own"),
        Story("Old link", april(4), paper.url + long_path, is_old=True),
        Story("<b>Paid</b> & more", april(5), f"{paper.url}/pay"),
        Story("Inside", april(6), inside.url),
    ]
    request = search(en=("oil spill", "Sarvela", "-recipe"), fr=("marée noire",))
    report = workspace.collect(request, "spill")

    assert web.news.queries == [
        ("en", '"oil spill" Sarvela -recipe before:2024-04-08 after:2024-03-31'),
        ("en", '"oil spill" Sarvela -recipe before:2024-04-15 after:2024-04-07'),
        ("fr", '"marée noire" before:2024-04-08 after:2024-03-31'),
        ("fr", '"marée noire" before:2024-04-15 after:2024-04-07'),
    ]
    assert str(report) == (
        "2 articles added, 1 blocked, 1 paywalled. Searches and feeds: 3 with no news"
    )
    assert {title: (a.published, a.outlet) for title, a in articles(workspace).items()} == {
        "Own": (april(2), "The Courier"),
        "Old": (april(4), "The Courier"),
        "<b>Paid</b> & more": (april(5), "The Courier"),
        "Inside": (april(6), "The Courier"),
    }
    assert workspace.collection_gaps() == [
        Gap("en", april(5), april(5), "paywalled", 1),
        Gap("en", april(6), april(6), "blocked", 1),
        Gap("en", april(8), april(14), "no news", 0),
        Gap("fr", april(1), april(7), "no news", 0),
        Gap("fr", april(8), april(14), "no news", 0),
    ]
    assert inside.requests == []
    assert workspace.usual_search("spill") == workspace.plan_collection(request).request.search
    assert workspace.collect(CollectRequest(NewsSearch())).pages["duplicate"] == 2


CONSENT = moved("https://consent.news.invalid/m?continue=here")
CONSENT_FORM = Reply('<c-wiz><form action="https://consent.news.invalid/save"></form></c-wiz>')
IN_A_SCRIPT = Reply('<c-wiz></c-wiz><script>AF_initDataCallback({data: [["A"]]})</script>')
UNTITLED = Reply('<c-wiz data-node-index="1;0"><a href="./read/abc"></a></c-wiz>')


@pytest.mark.parametrize(
    ("reply", "outcome", "requests"),
    [
        (Reply(status=429), "blocked", 3),
        (moved("/sorry/index"), "blocked", 1),
        (CONSENT, "blocked", 2),
        (CONSENT_FORM, "blocked", 2),
        (IN_A_SCRIPT, "failed", 4),
        (Reply('<rss version="2.0"><channel><item><guid>/articles/a'), "failed", 4),
    ],
    ids=["429", "robot check", "consent", "consent form", "other page", "other feed"],
)
def test_a_search_that_fails_is_never_no_news(web, workspace, capsys, reply, outcome, requests):
    paper = web.site({"/a": page("A")})
    web.news.stories = [Story("A", april(2), f"{paper.url}/a")]
    web.news.routes["feed"] = reply
    web.news.routes["search"] = reply
    assert workspace.collect(search(), "spill").has_failures
    assert [gap.outcome for gap in workspace.collection_gaps()] == [outcome] * 2
    assert (len(web.news.requests), capsys.readouterr().out) == (requests, "")
    web.news.routes.clear()
    assert workspace.resume_collection().added == 1
    assert [gap.outcome for gap in workspace.collection_gaps()] == ["no news"]


@pytest.mark.parametrize("reply", [Reply(status=403), Reply(status=500), IN_A_SCRIPT, UNTITLED])
def test_the_feed_stands_in_for_a_page_that_fails(web, workspace, reply):
    paper = web.site({"/a": page("A")})
    web.news.stories = [Story("A", april(2), f"{paper.url}/a")]
    web.news.routes["search"] = reply
    assert str(workspace.collect(search(last=7), "spill")) == "1 article added"
    assert articles(workspace)["A"].published == april(2)
    assert "Google's feed" in workspace.collection_log()[0].detail


def test_each_search_names_its_edition(web, workspace):
    workspace.collect(search(last=7, fr=("a",), pt=("a",), zh=("a",), uk=("a",)), "spill")
    assert [path.partition("&")[2] for path in web.news.paths] == [
        edition
        for edition in (
            "hl=fr&gl=FR&ceid=FR:fr",
            "hl=pt-BR&gl=BR&ceid=BR:pt-419",
            "hl=zh-CN&gl=CN&ceid=CN:zh-Hans",
            "hl=uk&gl=UA&ceid=UA:uk",
        )
        for _ in ("page", "feed")
    ]


def test_behind_a_consent_page_the_feeds_headlines_are_kept(web, workspace):
    paper = web.site({"/c": page("Whole C")})
    web.news.stories = [Story(name, april(2), f"{paper.url}/{name}") for name in ("A - B", "B")]
    web.news.stories += [Story("C", april(9), f"{paper.url}/c", is_old=True)]
    web.news.routes |= {"search": CONSENT, "resolve": CONSENT}
    report = workspace.collect(search(), "spill")
    assert str(report) == (
        "1 article added, 2 headline only. Google asks for consent, which tlsdesk does not give "
        "for you, so only its feed's headlines are kept"
    )
    assert {title: (a.published, a.outlet) for title, a in articles(workspace).items()} == {
        "A - B": (april(2), "The Courier"),
        "B": (april(2), "The Courier"),
        "Whole C": (april(9), "The Courier"),
    }
    asked = [path.split("?")[0][:13] for path in web.news.paths]
    assert asked == ["/search", "/rss/search", "/rss/search", "/rss/articles"]


def test_an_unresolved_link_is_a_headline_until_the_article_replaces_it(web, workspace):
    paper = web.site({"/a": page("Whole A"), "/b": page("Whole B")})
    web.news.stories = [Story(name, april(2), f"{paper.url}/{name.lower()}") for name in "AB"]
    web.news.routes["resolve"] = Reply(status=429)
    workspace.collect(search(last=7), "spill")
    assert workspace.collection_gaps() == [Gap("en", april(2), april(2), "headline only", 2)]
    workspace.star_articles([articles(workspace)["B"].id])
    web.news.routes.clear()
    workspace.resume_collection()
    assert sorted(articles(workspace)) == ["B", "Whole A", "Whole B"]
    assert workspace.collection_gaps() == []


def queued(workspace, request):
    """Searches, and stops before any page is fetched."""

    def stop_after_searching(stage, *_):
        if stage == "Fetching articles":
            raise CancelledError

    with pytest.raises(CancelledError):
        workspace.collect(request, "spill", progress=stop_after_searching)
    return [task for task in workspace.collection_log() if task.kind == "page"]


def stories(web, counts):
    return [
        Story(f"{day}-{n}", april(day), f"{web.news.url}/{day}/{n}")
        for day, count in counts.items()
        for n in range(count)
    ]


def test_a_full_window_is_split_until_the_budget_can_be_met(web, workspace):
    web.news.stories = stories(web, {1: 80, 4: 80})
    pages = queued(workspace, search(last=12, budget=150))
    assert len({task.url for task in pages}) == 150
    searches = [(t.days, t.outcome) for t in workspace.collection_log() if t.kind == "search"]
    assert searches == [
        ("2024-04-01 to 2024-04-04", "split"),
        ("2024-04-05 to 2024-04-08", "no news"),
        ("2024-04-09 to 2024-04-12", "no news"),
        ("2024-04-01 to 2024-04-02", "capped"),
        ("2024-04-03 to 2024-04-04", "capped"),
    ]
    assert [gap.count for gap in workspace.collection_gaps() if gap.outcome == "capped"] == [5, 5]


def test_the_budget_follows_the_news_and_leaves_no_window_out(web, workspace):
    web.news.stories = stories(web, {2: 60, 9: 1, 16: 30})
    days = [task.first.day for task in queued(workspace, search(last=21, budget=31))]
    assert [days.count(day) for day in (2, 9, 16)] == [20, 1, 10]


def test_the_ground_truth_sets_the_range_and_the_budget(sample):
    [truth] = [t for t in sample.timelines() if t.kind == TimelineKind.GROUND_TRUTH]
    days = [day for day, _ in sample.timeline(truth.id).days()]
    usual = sample.usual_search("spill")
    assert (usual.first, usual.last) == (days[0] - timedelta(10), days[-1] + timedelta(10))
    assert usual.budget == 10 * len(days)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        (CollectRequest(), "nothing to collect"),
        (search(fr=("-recette",)), "keywords to search for in French"),
        (search(budget=0), "budget must be"),
        (CollectRequest(NewsSearch({"en": ("a",)}, april(2), april(1))), "after its end"),
        (CollectRequest(NewsSearch({"en": ("a",)}, date.min, date.max)), "must lie between"),
        (CollectRequest(urls=("file:///a",)), "not an http"),
        (CollectRequest(feeds=("http://me:secret@127.0.0.1/",)), "holds a login"),
    ],
)
def test_a_faulty_request_changes_nothing(web, workspace, request_, cause):
    with pytest.raises(InputError, match=cause):
        workspace.collect(request_, "spill")
    assert workspace.topics() == web.news.requests == []


@given(st.dates(date(1990, 1, 1), date(2040, 1, 1)), st.integers(0, 5000), st.integers(1, 20_000))
def test_windows_cover_each_day_once(first, length, budget):
    last = first + timedelta(length)
    made = windows(first, last, budget)
    assert (made[0][0], made[-1][1]) == (first, last)
    assert all(start <= end for start, end in made)
    assert all(b[0] - a[1] == timedelta(1) for a, b in pairwise(made))


def test_no_keyword_is_taken_for_an_operator():
    keywords = ["OR", "site:a.b", '"Al  Shifa"', "-oil paint"]
    assert query_words(keywords, match_any=True) == '"OR" OR "site:a.b" OR "Al Shifa" -"oil paint"'
