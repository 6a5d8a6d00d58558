"""Neither end of a story is cut off, and a stray date stretches nothing."""

from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import ENGLISH, json_lines
from tlsdesk.store.timelines.lessons import add_lesson
from tlsdesk.timeline.period import choose_period
from tlsdesk.timeline.sources import Articles, References, Sources
from tlsdesk.workspace import Method, RunSettings

SETTINGS = RunSettings("en", translator="none", keywords=("Sarvela",))
VERDICT = (
    "A court in Sarvela sentenced the captain of the tanker Halcyon Tern to four years in prison "
    "on {} for the oil spill."
)
SURVEY = "Inspectors in Sarvela warned on {} that oil tankers pass too close to the island's reef."
CAKE = "Bakers in Vienna presented a new chocolate cake on Tuesday at their annual fair."


def add(workspace, tmp_path, *articles):
    records = [{"published": day, "lang": "en", "text": text} for day, text in articles]
    workspace.import_paths([json_lines(tmp_path / "more.jsonl", records)], topic="spill")


@pytest.mark.parametrize(
    ("published", "text", "day"),
    [
        ("2026-06-09", VERDICT.format("Tuesday"), date(2026, 6, 9)),
        ("2021-02-02", SURVEY.format("Tuesday"), date(2021, 2, 2)),
        (None, VERDICT.format("9 June 2026"), date(2026, 6, 9)),
    ],
)
def test_one_far_article_reaches_the_draft_and_missing_days(sample, tmp_path, published, text, day):
    truth = sample.timeline(sample.timelines()[0].id)
    before = {entry.day for entry in sample.draft(SETTINGS).entries}
    add(sample, tmp_path, (published, text))
    timeline = sample.draft(SETTINGS)
    after = {entry.day for entry in timeline.entries}
    assert day in after
    assert len(before ^ after) <= 3
    assert not any("leaves out" in notice for notice in timeline.notices)
    assert day in {entry.day for entry in sample.important_days(truth)}


def test_a_thin_ending_is_told_beside_a_loud_story(workspace, tmp_path):
    crews = ["Divers", "Soldiers", "Fishermen", "Volunteers", "Engineers", "Pupils"]
    places = ["north", "south", "east", "west", "old", "new", "outer", "inner"]
    for number in range(200):
        day = date(2024, 1, 1) + timedelta(number)
        texts = (
            f"{crew} in Sarvela removed {number + 7 * n} tonnes of oil from the "
            f"{places[(number + n) % 8]} beach on {day:%A}, the island's government said."
            for n, crew in enumerate(crews[: 2 + number % 3])
        )
        json_lines(
            tmp_path / f"in/{number}.jsonl", [{"published": str(day), "text": t} for t in texts]
        )
    workspace.import_paths([tmp_path / "in"], topic="spill")
    add(workspace, tmp_path, ("2024-08-10", VERDICT.format("Saturday")))
    assert workspace.draft(SETTINGS).entries[-1].day == date(2024, 8, 10)


def test_stray_and_off_topic_dates_fall_outside_and_are_counted(sample, tmp_path):
    add(
        sample,
        tmp_path,
        ("1970-01-01", ENGLISH),
        ("2004-03-05", SURVEY.format("4 March 2024")),
        ("2026-06-09", CAKE),
    )
    timeline = sample.draft(SETTINGS)
    assert {entry.day.year for entry in timeline.entries} == {2024}
    assert timeline.notices[-1].endswith("leaves out 3 stray or off-topic dates.")


def test_a_copy_with_a_stray_date_does_not_stand_for_its_twin(workspace, tmp_path):
    add(workspace, tmp_path, ("1970-01-01", ENGLISH), ("2024-03-18", ENGLISH))
    assert [entry.day for entry in workspace.draft(SETTINGS).entries] == [date(2024, 3, 18)]


@given(st.dictionaries(st.dates(date(1990, 1, 1), date(2025, 1, 1)), st.booleans(), min_size=1))
def test_the_period_holds_every_article_on_the_topic_and_counts_the_rest(days):
    published, on_topic = zip(*((day.toordinal(), days[day]) for day in sorted(days)), strict=True)
    articles = Articles(np.arange(len(days)), None, np.array(published), None, np.array(on_topic))
    references = References(*np.zeros((6, 0), np.int32))
    period = choose_period(Sources(None, articles, references, (), None), None, None)
    outside = [day for day in days if not period.start <= day <= period.end]
    assert not any(days[day] for day in outside)
    assert period.left_out == len(outside)


def test_a_reports_chart_runs_to_the_last_article_unless_an_end_was_given(sample, tmp_path):
    add(sample, tmp_path, ("2026-06-09", VERDICT.format("Tuesday")), ("1970-01-01", ENGLISH))
    for end in (None, date(2024, 12, 31)):
        sample.export(
            sample.draft(RunSettings("en", end=end, dates=2, translator="none")), tmp_path / "c.svg"
        )
        chart = (tmp_path / "c.svg").read_text()
        assert ("June 2026" in chart, "1970" in chart) == (end is None, False)


def test_a_scored_run_uses_no_lesson(sample):
    truth = sample.timeline(sample.timelines()[0].id)
    before = sample.score(truth)
    with sample._project.transaction():
        add_lesson(sample._project, {"days": {"linear": {"named": -50.0}}})
    assert sample.score(truth) == next(sample.compare([Method()])).scores == before
