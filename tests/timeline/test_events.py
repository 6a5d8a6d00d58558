import random
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from tests.corpora import json_lines, sample_records
from tests.timeline.test_draft import draft, lines
from tlsdesk.dates.posts import post_heading
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.corpus.evidence import ArticleFacts
from tlsdesk.domain.progress import silent
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.timelines import Entry, Status
from tlsdesk.store.timelines import lessons
from tlsdesk.timeline.kept_edits import carried
from tlsdesk.timeline.learning.event_features import describe_events
from tlsdesk.timeline.witnesses import Witnesses
from tlsdesk.workspace import RunSettings
from tlsdesk.workspace.timelines.runs import TopicRuns

RESIGNS = {
    "en": "The prime minister of Sarvela resigned on Monday after losing a vote in parliament.",
    "es": "El primer ministro de Sarvela dimitió el lunes tras perder una votación parlamentaria.",
    "fr": "Le premier ministre de Sarvela a démissionné lundi après un vote perdu au parlement.",
}
FIRE = "A fire destroyed a fish market and three boats in the harbour of Sarvela on Monday."
MONDAY = date(2024, 3, 4)


def article(day, text, lang="en", **more):
    return {"lang": lang, "published": str(day), "title": text[:40] + "…", "text": text, **more}


def resignation():
    return [article(MONDAY, text, lang) for lang, text in RESIGNS.items()]


@pytest.fixture
def described(workspace, tmp_path):
    def describe(records):
        workspace.import_paths([json_lines(tmp_path / "a.jsonl", records)])
        runs = TopicRuns(workspace._project, workspace.topic(), silent)
        candidates = runs.candidates(Scope(keywords=("Sarvela",)))
        return describe_events(candidates, list(candidates.on(candidates.sources.days)), silent)

    return describe


def event_of(found, text):
    events = found.events
    return events.event_of[[report.text for report in events.reports].index(text)]


def test_one_happening_is_one_event_in_every_language_and_with_its_headline(described):
    records = [*resignation(), article(MONDAY, FIRE, title="Harbour market burns down")]
    found = described(records)
    [resigns] = {event_of(found, text) for text in RESIGNS.values()}
    fire = event_of(found, FIRE)
    assert event_of(found, "Harbour market burns down") == fire != resigns
    assert found.strength[resigns] > found.strength[fire]
    assert found.column("event_languages")[resigns] > 2 * found.column("event_languages")[fire]


def test_a_later_sentence_with_no_day_counts_for_the_event_that_it_retells(described):
    later = (
        "Tourists are slowly coming back to the beaches and hotels of Sarvela.\n"
        "The prime minister resigned{} after he lost a vote in parliament."
    )
    records = [*resignation(), article(MONDAY, FIRE)]
    records += [
        article("2024-06-10", later.format(" in March")),
        article("2024-09-10", later.format("")),
    ]
    found = described(records)
    rows = [event_of(found, RESIGNS["en"]), event_of(found, FIRE)]
    retold, recalled = (found.column(name)[rows] for name in ("retold", "recalled"))
    assert retold[0] > recalled[0] > 0
    assert retold[1] == recalled[1] == 0


@pytest.mark.parametrize("slip", ["on Tuesday", "on 4 March 2023", "on 26 February"])
def test_one_wrong_weekday_or_year_is_outvoted(tmp_path, slip):
    text = f"Sarvela's prime minister resigned {slip}, having lost a vote in parliament."
    other = f"{RESIGNS['en']}\nHis party will choose a new leader within the month, it said."
    records = [*resignation(), article(MONDAY + timedelta(1), other), article("2024-03-06", text)]
    timeline = draft(tmp_path, records, dates=5, start=date(2023, 1, 1), end=date(2024, 12, 31))
    assert [day for day, line in lines(timeline) if "prime minister" in line] == [MONDAY]


def test_a_day_is_told_by_its_main_event_and_then_by_its_next(tmp_path_factory):
    again = "Sarvela's government fell on Monday, as its prime minister quit over a lost vote."
    records = [article(MONDAY, FIRE), *resignation(), article(MONDAY, again)]
    one, two = (
        [text for _, text in lines(draft(tmp_path_factory.mktemp("p"), records, sentences=n))]
        for n in (1, 2)
    )
    assert one[0] in (RESIGNS["en"], again)
    assert two == [*one, FIRE]


def test_sources_are_counted_by_article_and_by_outlet():
    choose = random.Random(0)
    for _ in range(50):
        outlets = [choose.choice(["", "", "Post", "POST", "Times"]) for _ in range(8)]
        facts = [ArticleFacts(n, "en", None, "", n, b"", name) for n, name in enumerate(outlets)]
        said = [(choose.randrange(3), choose.choice(facts)) for _ in range(20)]
        events = np.array([event for event, _ in said])
        counts = Witnesses([facts for _, facts in said]).tally(events, np.ones(20), 3)
        for event, count in enumerate(counts):
            names = [a.outlet.lower() for a in {a for e, a in said if e == event}]
            expected = names.count("") + names.count("post") ** 0.5 + names.count("times") ** 0.5
            assert count == pytest.approx(expected)


def test_a_lesson_about_features_that_are_gone_changes_nothing(workspace, tmp_path):
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", sample_records())])
    settings = RunSettings("en", translator="none")
    before = lines(workspace.draft(settings))
    with workspace._project.transaction():
        lesson = {name: {"linear": {"gone": 9.0}} for name in ("days", "sentences")}
        lessons.add_lesson(workspace._project, lesson)
    assert lines(workspace.draft(settings)) == before


def test_each_day_of_a_live_blog_is_told_by_its_own_posts(tmp_path):
    posts = [
        "Police in Sarvela closed the northern harbour today after an oil leak.\nDivers went in.",
        "The Sarvela parliament voted today to ban old tankers from the island's waters.",
        "A Sarvela court jailed the ship's captain today for six years.",
    ]
    days = [MONDAY + timedelta(n) for n in range(3)]
    text = "\n".join(f"{post_heading(d, '10:00')}\n{p}" for d, p in zip(days, posts, strict=True))
    told = lines(draft(tmp_path, [article(MONDAY, text, title="Sarvela leak: live")], dates=3))
    assert told == [(day, post.split("\n")[0]) for day, post in zip(days, posts, strict=True)]


def test_an_event_is_not_told_again_on_the_next_day(tmp_path):
    late = "Sarvela's prime minister has resigned, and his party must now find a new leader."
    vote = "The Sarvela coastguard rescued nine sailors from a sinking trawler on Thursday."
    records = [
        article(MONDAY, RESIGNS["en"]),
        article(MONDAY + timedelta(1), late),
        article(MONDAY + timedelta(3), vote),
    ]
    assert [day.day for day, _ in lines(draft(tmp_path, records, dates=3))] == [4, 7]


def test_a_second_day_that_several_sources_date_is_no_slip(described):
    said = (
        "Crowds marched through Sarvela on {} to demand that the governor resign.",
        "Thousands of marchers in Sarvela demanded the governor's resignation on {}.",
        "On {}, a march through Sarvela called on the governor to resign.",
    )
    records = [article(MONDAY, f"{text.format('Monday')} Shops shut.") for text in said]
    records += [article("2024-03-09", text.format("Saturday")) for text in said[:2]]
    assert not described(records).events.is_outvoted.any()


def test_an_event_has_a_month_or_a_range_where_the_articles_give_no_more(tmp_path):
    background = (
        "In June 2023, the Sarvela government sold the island's only ferry line to a bank.",
        "Since August 2023, Sarvela has had no doctor in any of its northern villages.",
        "In October 2024, Sarvela will open a new airport on the southern coast of the island.",
        "In March 2024 the prime minister of Sarvela resigned, having lost a vote in parliament.",
        "The people of Sarvela voted on 16 and 17 April 2024 in a referendum on independence.",
    )
    records = [*resignation(), article("2024-05-06", "\n".join(background))]
    entries = draft(tmp_path, records, dates=9, keywords=("Sarvela",)).entries
    told = {entry.when.iso: entry.text for entry in entries}
    assert [when for when in told if len(when) == len("2024-03")] == ["2023-06"]
    assert "ferry line" in told["2023-06"]
    assert "referendum" in told["2024-04-16/2024-04-17"]
    assert "2024-04-17" not in told


def test_a_lead_that_is_dated_a_day_early_is_not_put_in_the_week_before(tmp_path):
    records = [article(MONDAY - timedelta(1), FIRE), article("2024-02-20", RESIGNS["en"])]
    told = lines(draft(tmp_path, records, dates=3, start=date(2024, 2, 1), end=date(2024, 4, 1)))
    assert [day for day, line in told if "fire" in line] == [MONDAY]


def test_a_kept_month_leaves_the_line_of_its_first_day():
    first = Entry(date(2024, 3, 1), FIRE, "en")
    month = replace(first, text=RESIGNS["en"], precision=Precision.MONTH, status=Status.ACCEPTED)
    assert {entry.text for entry in carried([first], [month], [month])} == {FIRE, month.text}


def test_with_no_translator_a_stray_sentence_does_not_stand_for_a_foreign_report(tmp_path):
    stray = "But nobody here has had much to say about it since Monday, have they?"
    records = [*resignation()[1:], article("2024-03-07", stray, title="Weekly column")]
    [(day, line)] = lines(draft(tmp_path, records, dates=1))
    assert (day, line in RESIGNS.values()) == (MONDAY, True)
