import json
from contextlib import closing
from dataclasses import replace

import pypdfium2
import pytest

from tests.corpora import json_lines
from tlsdesk.domain.errors import ExportError
from tlsdesk.workspace import RunSettings


def pdf_text(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in pdf).split())


@pytest.fixture
def timeline(sample):
    return sample.draft(RunSettings("es", translator="none", dates=14))


def with_first_entry(timeline, **changes):
    return replace(
        timeline, entries=(replace(timeline.entries[0], **changes), *timeline.entries[1:])
    )


def test_the_pdf_has_a_title_dates_labels_and_numbered_sources(sample, timeline, tmp_path):
    sample.export(with_first_entry(timeline, translated_by="Argos"), tmp_path / "a.PDF")
    text = pdf_text(tmp_path / "a.PDF")
    source = sample.article(timeline.entries[0].citations[0].article_id)
    for expected in ("Spill", "4 de marzo de 2024", "Traducción automática del", "sin traducir"):
        assert expected in text
    assert f"Fuentes [1] {source.title} {source.outlet}" in text
    assert str(tmp_path) not in text


def test_markup_in_an_article_stays_text(workspace, tmp_path):
    markup = 'On Monday #read("/etc/hosts") *bold* $x$ <a> @b \\ closed the port of Sarvela.'
    record = {"text": markup.replace("<a> @b ", ""), "title": markup, "url": "javascript:alert(1)"}
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", [record | {"date": "2024-03-18"}])])
    workspace.export(workspace.draft(RunSettings("en")), tmp_path / "a.pdf")
    assert markup in pdf_text(tmp_path / "a.pdf")
    assert b"javascript:" not in (tmp_path / "a.pdf").read_bytes()


def test_a_symbol_that_no_font_has_is_marked_but_a_letter_is_refused(sample, timeline, tmp_path):
    sample.export(with_first_entry(timeline, text="Before \U0010fffd after"), tmp_path / "a.pdf")
    assert "Before \ufffd after" in pdf_text(tmp_path / "a.pdf")
    before = (tmp_path / "a.pdf").read_bytes()
    with pytest.raises(ExportError, match="No installed font has the Cypro-Minoan script"):
        sample.export(with_first_entry(timeline, text="\U00012f90"), tmp_path / "a.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == before


def test_json_points_at_spans_of_the_articles(sample, timeline, tmp_path):
    sample.export(timeline, tmp_path / "a.json")
    entries = json.loads((tmp_path / "a.json").read_bytes())["entries"]
    assert [entry["date"] for entry in entries] == [str(day) for day, _ in timeline.days()]
    for sentence in (sentence for entry in entries for sentence in entry["sentences"]):
        article = sample.article(sentence["article_id"])
        assert article.text[sentence["start"] : sentence["end"]] == sentence["original"]
        assert article.lang == sentence["original_lang"]


def test_timeline17_reads_back_as_a_ground_truth(sample, timeline, tmp_path):
    (tmp_path / "reference").mkdir()
    sample.export(timeline, tmp_path / "reference" / "again.txt")
    sample.import_paths([tmp_path / "reference"])
    again = sample.timeline(sample.timelines("again")[0].id)
    assert [(e.day, e.text) for e in again.entries] == [(e.day, e.text) for e in timeline.entries]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.xyz", "must end in"), ("no/a.pdf", "no folder"), ("folder.txt", "could not be written")],
)
def test_a_path_that_cannot_be_written_leaves_nothing(sample, timeline, tmp_path, name, cause):
    (tmp_path / "folder.txt").mkdir()
    before = set(tmp_path.iterdir())
    with pytest.raises(ExportError, match=cause):
        sample.export(timeline, tmp_path / name)
    assert set(tmp_path.iterdir()) == before
