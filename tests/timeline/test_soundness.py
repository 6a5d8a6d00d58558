import random
from collections import Counter
from datetime import date, timedelta

import pytest

from tests.corpora import sample_records
from tests.timeline.test_draft import draft
from tlsdesk.timeline.learning.soundness import SOUNDNESS_FEATURES
from tlsdesk.timeline.learning.weights import shipped

REPORT = "The Sarvela coastguard closed the northern harbour to all ships on Monday after a leak."
OPENINGS = ("Sarvela officials said today that", "But they added today that Sarvela")
WORDS = sorted(
    {
        word
        for record in sample_records()
        for word in record["text"].split()
        if record["lang"] == "en" and word.islower() and word.isalpha() and len(word) > 5
    }
)


def article(day, text):
    return {"lang": "en", "published": str(day), "title": "Sarvela oil spill", "text": text}


def news(choose):
    return f"{' '.join(choose.sample(WORDS, 9))}."


@pytest.mark.parametrize("name", ["soundness", "salience"])
def test_the_shipped_model_is_for_todays_features(name):
    assert tuple(shipped(name).features) == SOUNDNESS_FEATURES


@pytest.mark.parametrize(
    "unsound",
    [
        "He said on Monday that the Sarvela harbour was closed to all ships after the oil leak.",
        "The Sarvela harbour will be closed to all ships on Monday, if the oil leak goes on.",
        "The Sarvela coastguard has had no word from the northern harbour since Monday.",
        "Fishermen in Sarvela are counting their losses after the harbour was closed on Monday.",
        "In this photo taken on Monday, the Sarvela coastguard closes the northern harbour.",
        "Sarvela fishermen stand beside their boats in the northern harbour on Monday.",
        "The Sarvela coastguard is the oldest in the region, and the harbour is its pride.",
        "The agency closed the northern harbour of Sarvela to all ships on Monday after a leak.",
        "The Sarvela coastguard closed this northern harbour to ships on Monday after a leak.",
    ],
)
def test_a_plain_report_beats_an_unsound_lead(tmp_path, unsound):
    timeline = draft(tmp_path, [article("2024-03-04", f"{unsound}\n{REPORT}")], dates=1)
    assert [entry.proposal[1] for entry in timeline.entries] == [REPORT]


def test_with_no_length_given_days_with_nothing_sound_are_left_out(tmp_path):
    choose = random.Random(0)
    days = [date(2024, 1, 1) + timedelta(days=2 * number) for number in range(80)]
    records = [article(day, f"{OPENINGS[n % 2]} {news(choose)}") for n, day in enumerate(days)]
    texts = [entry.proposal[1] for entry in draft(tmp_path, records).entries]
    assert len(texts) >= 10
    assert all(text.startswith(OPENINGS[0]) for text in texts)


def test_with_no_length_given_days_whose_lines_lean_on_another_give_way(tmp_path):
    choose = random.Random(0)
    days = [date(2024, 1, 1) + timedelta(days=2 * number) for number in range(80)]
    openings = ("Sarvela closed the harbour today after", "Sarvela closed this harbour today after")
    records = [article(day, f"{openings[n % 2]} {news(choose)}") for n, day in enumerate(days)]
    texts = [entry.proposal[1] for entry in draft(tmp_path, records).entries]
    assert sum(text.startswith(openings[1]) for text in texts) < len(texts) / 4


def test_one_chronology_tells_at_most_half_where_other_reports_can_fill_the_rest(tmp_path):
    choose = random.Random(0)
    days = [date(2024, 1, 1) + timedelta(days=2 * number) for number in range(80)]
    items = "\n".join(f"{day:%d %B %Y}: Sarvela {news(choose)}" for day in days[::3])
    records = [article(days[-1], items)] + [
        article(day, f"{OPENINGS[day in days[::3]]} {news(choose)}") for day in days
    ]
    entries = draft(tmp_path, records).entries
    [(_, most)] = Counter(entry.citations[0].article_id for entry in entries).most_common(1)
    assert len(entries) / 3 < most <= len(entries) / 2
