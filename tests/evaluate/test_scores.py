from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.evaluate.alignment import side_by_side
from tlsdesk.evaluate.profiles import Profile, profile_named
from tlsdesk.evaluate.rouge import f1, score
from tlsdesk.workspace import Entry

WORDS = Profile(str.split)


def timeline(**days):
    return {date(2024, 3, int(day[1:])): [text] for day, text in days.items()}


def test_every_variant_by_hand():
    scores = score(timeline(d1="a b", d2="c d"), [timeline(d1="a x", d5="c d d y")], WORDS)
    assert scores["date_f1"] == 0.5
    assert scores["concat_r1"] == pytest.approx(f1(3 / 4, 3 / 6))
    assert scores["concat_r2"] == pytest.approx(f1(1 / 3, 1 / 5))
    assert scores["agree_r1"] == pytest.approx(f1(1 / 4, 1 / 6))
    aligned = 1 + 2 / 4  # Days 2 and 5 share two words, three days apart.
    for name in ("align_date_r1", "align_content_r1", "align_r1"):
        assert scores[name] == pytest.approx(f1(aligned / 4, aligned / 6))


def test_the_alignments_differ_where_they_should():
    scores = score(timeline(d4="a b"), [timeline(d2="a b", d5="x y", d7="a b")], WORDS)
    assert scores["align_date_r1"] == 0  # The nearest day, which says something else.
    assert scores["align_content_r1"] in (pytest.approx(f1(h / 2, h / 6)) for h in (2 / 3, 2 / 4))
    assert scores["align_r1"] == pytest.approx(f1(2 / 3 / 2, (2 / 3 + 2 / 4) / 6))


def test_several_references_by_hand():
    scores = score(timeline(d1="a b"), [timeline(d1="a b c"), timeline(d1="a", d2="z")], WORDS)
    assert (scores["date_precision"], scores["date_recall"]) == (1, 0.5)
    assert scores["agree_r1"] == pytest.approx(f1(3 / 4, 3 / 5))


def test_profiles():
    french = "Les rebelles ont libéré la ville."
    assert profile_named("content", "fr").counted(french) == ["rebel", "liber", "vill"]
    assert profile_named("tilse", "fr").counted(french) == [
        "les",
        "rebel",
        "ont",
        "lib",
        "la",
        "vill",
    ]
    assert profile_named("content", "zh").counted("港口") == ["港", "口"]
    assert len(profile_named("content", "hi").counted("बंदरगाह")) == 1


timelines = st.dictionaries(
    st.dates(date(2024, 3, 1), date(2024, 3, 20)),
    st.lists(st.sampled_from(["a b c", "b c d", "e e f"]), min_size=1, max_size=2),
    min_size=1,
)


@given(timelines, timelines)
def test_scores_are_shares_and_a_timeline_matches_itself(ours, theirs):
    assert all(0 <= value <= 1 for value in score(ours, [theirs], WORDS).values())
    same = score(ours, [ours], WORDS)
    assert {same[name] for name in ("date_f1", "concat_r2", "agree_r2", "align_date_r1")} == {1}


def align_days(*sides):
    return side_by_side(*([Entry(day, "A line.", "en") for day in side] for side in sides))


@given(timelines, timelines)
def test_side_by_side_shows_every_day_once(ours, theirs):
    rows = align_days(ours, theirs)
    assert sorted(filter(None, (row.draft_day for row in rows))) == sorted(ours)
    assert sorted(filter(None, (row.truth_day for row in rows))) == sorted(theirs)


def test_outcomes():
    rows = align_days(timeline(d1="", d2="", d20=""), timeline(d1="", d4="", d9=""))
    assert [row.outcome for row in rows] == ["hit", "near", "missed", "extra"]
