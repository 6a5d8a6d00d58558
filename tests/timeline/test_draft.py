import random
from datetime import date

import pytest

from tests.corpora import ENGLISH, json_lines, sample_records
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.cuts import is_cut_of
from tlsdesk.workspace import CancelledError, RunSettings, Workspace

UNTRANSLATED = {"target": "en", "translator": "none"}


def draft(folder, records, **settings):
    with Workspace(folder / "p.tlsdesk", create=True) as workspace:
        workspace.import_paths([json_lines(folder / "spill.jsonl", records)])
        return workspace.draft(RunSettings(**UNTRANSLATED | settings))


def lines(timeline):
    return [(entry.day, entry.proposal[1]) for entry in timeline.entries]


def test_the_sample_is_drafted_on_its_true_days_and_every_line_is_a_quotation(sample):
    truth = sample.timeline(sample.timelines()[0].id)
    timeline = sample.draft(RunSettings(dates=truth.day_count, **UNTRANSLATED))
    assert [day for day, _ in timeline.days()] == [day for day, _ in truth.days()]
    for entry in timeline.entries:
        [cited] = entry.citations
        assert sample.article(cited.article_id).text[cited.start : cited.end] == cited.quote
        assert is_cut_of(entry.text, cited.quote)


def test_with_no_translator_the_target_language_is_preferred(sample):
    timeline = sample.draft(RunSettings("fr", translator="none", dates=14))
    languages = {str(entry.day): entry.lang for entry in timeline.entries}
    assert languages["2024-03-04"] == languages["2024-05-28"] == "fr"
    assert languages["2024-03-16"] != "fr"  # No French article tells of it.


def test_the_order_of_import_changes_nothing(tmp_path_factory):
    records = sample_records()
    shuffled = random.Random(1).sample(records, len(records))
    first, second = (
        draft(tmp_path_factory.mktemp("p"), r, sentences=2) for r in (records, shuffled)
    )
    assert lines(first) == lines(second)


def test_stray_dates_do_not_stretch_the_timeline(tmp_path):
    history = "\nThe port of Sarvela was opened by the king on 1 September 1969 with a parade."
    records = [
        record | {"text": record["text"] + history.replace("parade", f"parade of {number} ships")}
        for number, record in enumerate(sample_records())
    ]
    scraped = [{"published": "1970-01-01", "text": f"{ENGLISH} Report {n}."} for n in range(3)]
    timeline = draft(tmp_path, records + scraped)
    assert {entry.day.year for entry in timeline.entries} == {2024}
    assert 8 <= timeline.day_count <= 16


def test_a_line_that_recurs_for_months_is_never_chosen(tmp_path):
    promotion = "Sarvela readers can today enjoy the best Halcyon Tern coverage in our new edition."
    records = [r | {"text": f"{promotion}\n{r['text']}"} for r in sample_records()]
    timeline = draft(tmp_path, records, sentences=5, dates=30)
    assert not any("new edition" in entry.text for entry in timeline.entries)


def test_a_wire_copy_is_told_once(tmp_path):
    copies = [{"published": "2024-03-18", "text": f"{ENGLISH}\nOutlet {n}"} for n in range(4)]
    assert lines(draft(tmp_path, copies, sentences=3)) == [(date(2024, 3, 18), ENGLISH)]


def test_a_chronology_alone_gives_its_days_without_their_headings(tmp_path):
    text = (
        "4 March 2024: A tanker runs aground on the reef off Sarvela.\n"
        "8 March\nThe government of the island declares an emergency."
    )
    assert lines(draft(tmp_path, [{"text": text}])) == [
        (date(2024, 3, 4), "A tanker runs aground on the reef off Sarvela."),
        (date(2024, 3, 8), "The government of the island declares an emergency."),
    ]


def test_options_are_obeyed(sample):
    period = {"start": date(2024, 4, 1), "end": date(2024, 5, 31)}
    timeline = sample.draft(RunSettings(sources=("Italian",), dates=3, **period, **UNTRANSLATED))
    assert timeline.day_count == 3
    assert {entry.citations[0].lang for entry in timeline.entries} == {"it"}
    assert all(period["start"] <= entry.day <= period["end"] for entry in timeline.entries)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"target": "xx"}, "not a language"),
        ({"sources": ("de",)}, "no articles in de"),
        ({"start": date(2030, 1, 1)}, "nothing of any day from 2030-01-01"),
        ({"start": date(2024, 5, 1), "end": date(2024, 4, 1)}, "after its end"),
        ({"dates": 0}, "between 1 and"),
        ({"translator": "web"}, "not a translator"),
    ],
)
def test_a_run_that_cannot_work_says_why(sample, settings, cause):
    with pytest.raises(InputError, match=cause):
        sample.draft(RunSettings(**UNTRANSLATED | settings))


def test_a_cancelled_run_stores_nothing(sample):
    def cancel_at_the_end(stage, done, total):
        if stage == "Saving":
            raise CancelledError

    before = sample.timelines()
    with pytest.raises(CancelledError):
        sample.draft(RunSettings(**UNTRANSLATED), progress=cancel_at_the_end)
    assert sample.timelines() == before
