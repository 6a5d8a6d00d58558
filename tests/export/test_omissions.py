"""What the analyst has not seen, has rejected or has edited out stays out."""

import csv
import json
from dataclasses import replace
from datetime import date

import pytest

from tests.corpora import json_lines
from tests.export.test_export import everything_in
from tlsdesk.domain.timeline.exports import FORMATS
from tlsdesk.store.caches import StoredTranslations
from tlsdesk.workspace import BriefingSettings, Citation, Entry, ReportOptions, RunSettings, Status

SAID = "On 4 March 2024 the pilot Ivo Quillfeather steered the tanker onto the reef off Sarvela."
EDITED = SAID.replace(" Ivo Quillfeather", "")
FRENCH = "Le 4 mars 2024, le pilote Ivo Quilfezer a échoué le pétrolier sur le récif de Sarvela."
RUSSIAN = "4 марта 2024 года лоцман Иво Квилфетер посадил танкер на риф у Сарвелы."
LATER = "On 6 March 2024 divers found a long crack in the hull of the tanker off Sarvela."
ASIDE = "Police questioned Quillfeather's crew about the tanker and the reef off Sarvela."
TOKENS = "?access_token=SECRET&id=7&email=jdoe%40here.example#SECRET"
ARTICLES = (
    ("en", 4, "Ivo Quillfeather blamed for wreck", SAID, "https://a.example/ivo-quillfeather"),
    ("fr", 4, "Quilfezer mis en cause", FRENCH, ""),
    ("ru", 4, "Квилфетера винят в аварии", RUSSIAN, ""),
    ("en", 6, "QUILLFEATHER ship cracked", f"{LATER} {ASIDE}", f"https://b.example/a{TOKENS}"),
)
ALL_ELSE = ReportOptions(briefing=True, evidence=True, originals=True, notes=True, rejected=True)


@pytest.fixture
def wreck(workspace, tmp_path):
    names = ("lang", "date", "title", "text", "url")
    rows = [(lang, f"2024-03-0{day}", *rest) for lang, day, *rest in ARTICLES]
    path = json_lines(tmp_path / "wreck.jsonl", [dict(zip(names, r, strict=True)) for r in rows])
    workspace.import_paths([path])
    return workspace


def cited(workspace, article_id, quote):
    return (Citation(article_id, 0, len(quote), quote, workspace.article(article_id).lang),)


def edited_truth(workspace, first):
    later = Entry(date(2024, 3, 6), LATER, "en", cited(workspace, 4, LATER))
    truth = workspace.timeline(workspace.create_ground_truth("en", new=[first, later]))
    workspace.edit_entry(truth.entries[0], text=EDITED)
    return workspace.timeline(truth.id)


@pytest.fixture
def truth(wreck):
    return edited_truth(wreck, Entry(date(2024, 3, 4), SAID, "en", cited(wreck, 1, SAID)))


def written(workspace, timeline, path, options=ALL_ELSE):
    workspace.export(timeline, path, options)
    return everything_in(path)


def assert_discreet(text):
    for secret in ("quillfeather", "quilfezer", "квилфетер", "ivo ", "secret", "jdoe"):
        assert secret not in text.casefold()


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "png"])
def test_no_format_has_a_removed_name_or_a_token(wreck, truth, tmp_path, name):
    text = written(wreck, truth, tmp_path / f"a{FORMATS[name].suffix}")
    assert_discreet(text)
    assert ("https://b.example/a?id=7" in text) == ("edited_out" in FORMATS[name].options)


def test_nor_has_any_layout_the_clipboard_or_an_extract(wreck, truth, tmp_path):
    for layout in ("languages", "overview"):
        assert_discreet(written(wreck, truth, tmp_path / "a.pdf", replace(ALL_ELSE, layout=layout)))
    plain, html = wreck.cited_text(truth, truth.entries)
    assert_discreet(plain + html)
    assert "[…] blamed for wreck" in plain
    assert_discreet(written(wreck, replace(truth, entries=truth.entries[1:]), tmp_path / "a.html"))


@pytest.mark.parametrize("is_cached", [True, False])
@pytest.mark.parametrize(("article_id", "quote"), [(2, FRENCH), (3, RUSSIAN)])
def test_nor_has_the_original_of_a_translation(wreck, tmp_path, article_id, quote, is_cached):
    [citation] = cited(wreck, article_id, quote)
    if is_cached:
        StoredTranslations(wreck._project).keep("argos", {quote: SAID})
    entry = Entry(date(2024, 3, 4), SAID, "en", (citation,), "Argos", translated_from=citation.lang)
    truth = edited_truth(wreck, entry)
    for name in ("a.html", "a.json"):
        text = written(wreck, truth, tmp_path / name)
        assert_discreet(text if is_cached else text.casefold().replace("quillfeather", ""))


def test_a_name_without_capitals_or_spaces(workspace, tmp_path):
    said = "三月四日，领航员王小明驾驶油轮撞上了礁石。"
    record = {"title": "王小明被调查", "text": said, "date": "2024-03-04"}
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", [record])], lang="zh")
    entry = Entry(date(2024, 3, 4), said.replace("王小明", ""), "zh", cited(workspace, 1, said))
    truth_id = workspace.create_ground_truth("zh", new=[replace(entry, edited=True)])
    text = written(workspace, workspace.timeline(truth_id), tmp_path / "a.md")
    assert ("小明" in text, "被调查" in text) == (False, True)


def test_they_come_back_when_asked_for_but_a_token_never(wreck, truth, tmp_path):
    text = written(wreck, truth, tmp_path / "a.json", ReportOptions(edited_out=True))
    assert json.loads(text)["entries"][0]["sentences"][0]["original"] == SAID
    assert "ivo-quillfeather" in text
    wreck.export_corpus(tmp_path / "all.jsonl")
    text += (tmp_path / "all.jsonl").read_text() + str(wreck.brief(BriefingSettings("en")))
    assert "SECRET" not in text


def test_an_edit_that_removes_nothing_hides_nothing(wreck, truth, tmp_path):
    wreck.edit_entry(truth.entries[0], text=f"{SAID} Nobody was hurt.")
    wreck.split_entry(truth.entries[1], LATER.index("in the hull"))
    text = written(wreck, wreck.timeline(truth.id), tmp_path / "a.json", ReportOptions())
    originals = [s["original"] for day in json.loads(text)["entries"] for s in day["sentences"]]
    assert (originals, "[…]" in text) == ([SAID, LATER, LATER], False)


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.json"])
def test_a_withheld_quote_is_found_again(wreck, truth, tmp_path, name):
    wreck.export(truth, tmp_path / name)
    wreck.export_corpus(tmp_path / "corpus.jsonl")
    assert wreck.import_ground_truth(tmp_path / name) == [truth.id]
    with type(wreck)(None) as other:
        other.import_paths([tmp_path / "corpus.jsonl"])
        again = other.timeline(other.import_ground_truth(tmp_path / name)[0])
    assert [entry.citations[0].quote for entry in again.entries] == [SAID, LATER]


def test_a_name_that_was_taken_out_in_a_spreadsheet(wreck, tmp_path):
    rows = [("Date", "Text", "Quote", "Source SHA-256")]
    rows.append(("2024-03-04", EDITED, SAID, wreck.article(1).sha256))
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    truth = wreck.timeline(wreck.import_ground_truth(tmp_path / "a.csv")[0])
    assert truth.entries[0].citations
    assert_discreet(written(wreck, truth, tmp_path / "a.html"))


def test_by_default_a_report_has_no_sentence_but_its_entries(desk, draft, tmp_path):
    page = written(desk, draft, tmp_path / "a.html", ReportOptions())
    assert "Briefing" not in page
    assert page.count("<blockquote") == len(draft.entries)
    assert written(desk, draft, tmp_path / "a.html").count("<blockquote") > len(draft.entries)


@pytest.mark.parametrize("is_edited_there", [False, True])
def test_a_rejection_reaches_the_ground_truth(desk, draft, is_edited_there):
    first, second, *_ = draft.entries
    desk.set_status([first, second], Status.ACCEPTED)
    truth_id, _ = desk.adopt_draft(draft.id)
    if is_edited_there:
        desk.edit_entry(desk.timeline(truth_id).entries[0], note="Check")
    desk.set_status(first, Status.REJECTED)
    assert desk.adopt_draft(draft.id, among=[second.id]) == (truth_id, 1)
    assert [e.status for e in desk.timeline(truth_id).entries] == ["rejected", "accepted"]
    desk.set_status(draft.entries, Status.REJECTED)
    assert desk.adopt_draft(draft.id) == (truth_id, 1)
    desk.set_status(desk.timeline(truth_id).entries[0], Status.ACCEPTED)
    assert desk.adopt_draft(draft.id) == (truth_id, 0)


def test_a_line_rejected_in_the_draft_haunts_no_ground_truth(desk, tmp_path):
    draft = desk.draft(RunSettings("en", translator="none"))
    page = written(desk, draft, tmp_path / "a.html").partition('id="timeline"')[0]
    entry = next(entry for entry in draft.entries[1:-1] if entry.proposal[1] in page)
    desk.set_status(entry, Status.REJECTED)
    truth = desk.timeline(desk.adopt_draft(draft.id)[0])
    assert entry.proposal[1] not in written(desk, truth, tmp_path / "a.html")
    assert entry.text not in [missing.text for missing in desk.important_days(truth)]
    desk.set_status(entry, Status.PROPOSED)
    assert entry.text in [missing.text for missing in desk.important_days(truth)]
