"""Each format, read back by a reader that shares no code with its writer."""

import csv
import json
import struct
import zipfile
from dataclasses import replace
from datetime import date
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from python_calamine import CalamineWorkbook

from tests.corpora import all_articles
from tests.export.conftest import HOSTILE, LINK, NOTE
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.errors import ExportError
from tlsdesk.domain.timeline.exports import ReportOptions
from tlsdesk.workspace import Workspace

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
SVG = "{http://www.w3.org/2000/svg}"


def only_safe_markup(html, allowed):
    soup = BeautifulSoup(html, "html.parser")
    assert {tag.name for tag in soup.find_all()} <= set(allowed.split())
    assert all(link["href"].startswith("https://") for link in soup.find_all("a"))
    return soup


def test_word(desk, awkward, tmp_path):
    arabic = replace(awkward.entries[3], text="ميناء Port Imber مغلق", lang="ar")
    timeline = replace(awkward, entries=(*awkward.entries[:3], arabic))
    desk.export(
        timeline, tmp_path / "a.docx", ReportOptions(handling="Internal <b>", briefing=True)
    )
    with zipfile.ZipFile(tmp_path / "a.docx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    body = ElementTree.fromstring(parts["word/document.xml"])
    paragraphs = {"".join(p.itertext()): p for p in body.iter(f"{WORD}p")}
    assert any(text.startswith(f"{HOSTILE}\xa0[") for text in paragraphs)
    assert {"Briefing", "March 2024", "4 March 2024", "Sources", "Method"} <= paragraphs.keys()
    assert any("Machine translation from French" in text for text in paragraphs)
    [mixed] = [p for text, p in paragraphs.items() if text.startswith("ميناء")]
    assert mixed.find(f"{WORD}pPr/{WORD}bidi") is not None
    runs = mixed.findall(f"{WORD}r")
    assert ["".join(r.itertext()) for r in runs if r.find(f".//{WORD}rtl") is None] == [
        "Port Imber"
    ]
    anchors = {link.get(f"{WORD}anchor") for link in body.iter(f"{WORD}hyperlink")} - {None}
    assert anchors == {mark.get(f"{WORD}name") for mark in body.iter(f"{WORD}bookmarkStart")}
    related = ElementTree.fromstring(parts["word/_rels/document.xml.rels"])
    assert LINK in [link.get("Target") for link in related]
    assert "Internal <b>" in "".join(ElementTree.fromstring(parts["word/header1.xml"]).itertext())
    assert b"python-docx" not in parts["docProps/core.xml"]


def test_markdown(desk, awkward, tmp_path):
    starts = ("1. Listed", "- Listed", "+ Listed", "> Quoted", "```", "~~gone~~", "<ftp://a.b>")
    more = (replace(awkward.entries[-1], text=text) for text in starts)
    timeline = replace(awkward, entries=(*awkward.entries, *more))
    desk.export(timeline, tmp_path / "a.md", ReportOptions(title=HOSTILE))
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    html = reader.render((tmp_path / "a.md").read_text(encoding="utf-8"))
    soup = only_safe_markup(html, "h1 h2 h3 p ul ol li em strong br a code")
    assert soup.h1.text == HOSTILE
    items = {item.text.rpartition(" [")[0] for item in soup.find_all("li")}
    assert items >= {HOSTILE, *starts}
    assert LINK in [link["href"] for link in soup.find_all("a")]


def test_csv_guards_formulas(desk, awkward, tmp_path):
    desk.export(awkward, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["Text"], rows[0]["Status"], len(rows)) == (f"'{HOSTILE}", "disputed", 13)
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]
    assert (rows[1]["Translated from"], rows[1]["Translated by"]) == ("fr", "Argos fr → en")
    assert all(part[-1].isdigit() for part in rows[2]["Reported in"].split(","))


def test_excel_has_text_and_real_dates_but_no_formula(desk, awkward, tmp_path):
    desk.export(awkward, tmp_path / "a.xlsx", ReportOptions(handling="=1+1", notes=True))
    with CalamineWorkbook.from_path(tmp_path / "a.xlsx") as book:
        marking, names, first, *_ = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert marking[0] == "=1+1"
    assert dict(zip(names[:4], first, strict=False)) == {
        "Date": date(2024, 3, 4),
        "Text": HOSTILE,
        "Status": "disputed",
        "Note": NOTE,
    }
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")
    too_long = replace(awkward, entries=(replace(awkward.entries[0], text="x" * 40_000),))
    with pytest.raises(ExportError, match="too long for Excel"):
        desk.export(too_long, tmp_path / "a.xlsx")


def test_timelinejs(desk, awkward, tmp_path):
    months = {"day": date(2025, 1, 1), "until": date(2025, 3, 1), "precision": Precision.MONTH}
    entries = (*awkward.entries, replace(awkward.entries[-1], **months))
    desk.export(replace(awkward, entries=entries), tmp_path / "a.timelinejs.json")
    first, *_, last = json.loads((tmp_path / "a.timelinejs.json").read_bytes())["events"]
    assert first["start_date"] == {"year": 2024, "month": 3, "day": 4}
    assert (last["start_date"], last["end_date"]) == tuple(
        {"year": 2025, "month": m} for m in (1, 3)
    )
    assert only_safe_markup(first["text"]["headline"], "").text[:40] == HOSTILE[:40]
    soup = only_safe_markup(first["text"]["text"], "p small br a")
    assert (soup.p.text, soup.a["href"]) == (HOSTILE, LINK)


def test_json_points_at_spans_of_the_articles(desk, draft, tmp_path):
    first = draft.entries[0]
    lost = replace(first.citations[0], start=0, lost=True)
    entries = (replace(first, citations=(lost, *first.citations)), *draft.entries[1:])
    desk.export(replace(draft, entries=entries), tmp_path / "a.json")
    entries = json.loads((tmp_path / "a.json").read_bytes())["entries"]
    assert [entry["date"] for entry in entries] == [str(day) for day, _ in draft.days()]
    for sentence in (sentence for entry in entries for sentence in entry["sentences"]):
        article = desk.article(sentence["article_id"])
        assert article.text[sentence["start"] : sentence["end"]] == sentence["original"]
        assert article.lang == sentence["original_lang"]


def test_the_research_formats_add_nothing(desk, awkward, tmp_path):
    timeline = replace(awkward, entries=awkward.entries[:2])
    desk.export(timeline, tmp_path / "a.txt")
    desk.export(timeline, tmp_path / "a.jsonl")
    assert (tmp_path / "a.txt").read_text() == f"2024-03-04\n{HOSTILE}\n{'-' * 32}\n"
    assert json.loads((tmp_path / "a.jsonl").read_text()) == [["2024-03-04T00:00:00", [HOSTILE]]]


def test_the_chart(desk, awkward, tmp_path):
    for name in ("a.svg", "a.png"):
        desk.export(awkward, tmp_path / name, ReportOptions(title="<a> & \x00b"))
    drawing = ElementTree.parse(tmp_path / "a.svg").getroot()
    labels = [text.text for text in drawing.iter(f"{SVG}text")]
    assert {"<a> & b", "Disputed"} <= set(labels)
    first, last = awkward.entries[0].day, awkward.entries[-1].day
    french = sum(n for day, n in desk.coverage()["fr"].items() if first <= day <= last)
    assert int(labels[labels.index("French") + 1]) >= french > 0
    marks = {
        g.get("data-date"): float(g[1].get("cx")) for g in drawing.iter() if g.get("data-date")
    }
    assert list(marks) == [e.when.iso for e in awkward.entries if e.status != "rejected"]
    assert list(marks.values()) == sorted(set(marks.values()))
    mark, width, height = struct.unpack(">8s8xII", (tmp_path / "a.png").read_bytes()[:24])
    size = list(map(float, drawing.get("viewBox").split()[2:]))
    assert mark == b"\x89PNG\r\n\x1a\n"
    assert [width, height] == pytest.approx([side * 300 / 72 for side in size], abs=1)


def test_an_entry_with_its_citation(desk, awkward):
    plain, html = desk.cited_text(awkward, awkward.entries[:1])
    assert plain.startswith(f"4 March 2024: {HOSTILE}\n(Disputed)\n— {HOSTILE}, @cmd <b>, undated")
    assert LINK in plain
    assert NOTE not in plain + html
    assert only_safe_markup(html, "p b small br a").a["href"] == LINK


def test_the_corpus_reads_back_from_json_lines_and_from_folders(sample, tmp_path):
    def held(workspace, *names):
        return sorted([getattr(a, name) for name in names] for a in all_articles(workspace))

    for name, same in (
        ("a.jsonl", ("text", "title", "published", "lang", "url", "outlet")),
        ("folders", ("published", "lang")),
    ):
        assert sample.export_corpus(tmp_path / name) == 40
        with Workspace(None) as again:
            assert not again.import_paths([tmp_path / name]).failed
            assert again.topic().name == "spill"
            assert held(again, *same) == held(sample, *same)
            assert len(again.timelines()) == (name == "folders")
    article = sample.article(1)
    path = tmp_path / "folders" / article.lang / "spill" / str(article.published) / "1.txt"
    assert path.read_text(encoding="utf-8") == f"{article.title}\n{article.text}\n"
    with pytest.raises(ExportError, match="is taken"):
        sample.export_corpus(tmp_path / "folders")


def test_a_topic_cannot_name_a_folder_outside_the_export(workspace, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "The port closed.", "topic": "../../up"}')
    workspace.import_paths([tmp_path / "in.jsonl"], lang="en")
    workspace.export_corpus(tmp_path / "out")
    assert list(tmp_path.rglob("1.txt")) == [tmp_path / "out" / "en" / "_.._up" / "1.txt"]
