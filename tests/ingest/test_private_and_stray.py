"""What must not become an article, a date or a line of a report."""

from datetime import date
from pathlib import Path

import openpyxl
import pytest

from tests.corpora import ENGLISH, all_articles, json_lines, write
from tlsdesk.domain.errors import InputError
from tlsdesk.workspace import RunSettings


def test_a_forwarders_note_and_address_are_not_part_of_the_article(workspace, tmp_path):
    headers = "From: Post <desk@post.example>\nDate: 18 March 2024\nTo: Jo <jo@here.example>"
    body = f"I do not trust this source.\n\n--- Forwarded message ---\n{headers}\n\n{ENGLISH}"
    write(tmp_path, {"a.eml": f"From: jo@here.example\nSubject: Fwd: Storm\n\n{body}"})
    workspace.import_paths([tmp_path / "a.eml"])
    [article] = all_articles(workspace)
    assert (article.text, article.outlet) == (ENGLISH, "")


def test_no_path_or_home_folder_reaches_an_export(workspace, tmp_path, monkeypatch):
    home = tmp_path / "jdoe"
    monkeypatch.setattr(Path, "home", lambda: home)
    record = {"text": ENGLISH, "date": "2024-03-18", "source": "/home/jdoe/clips/a.pdf"}
    other = {"text": f"{ENGLISH} Again.", "url": "file://jdoe-laptop/a.pdf"}
    workspace.import_paths([json_lines(home / "articles.jsonl", [record, other])])
    workspace.export(workspace.draft(RunSettings("en")), tmp_path / "r.md")
    workspace.export_corpus(tmp_path / "c.jsonl")
    written = "".join((tmp_path / name).read_text() for name in ("r.md", "c.jsonl"))
    assert "a.pdf" in written
    assert "jdoe" not in written.casefold()


def test_an_exported_timeline_is_not_taken_for_articles(sample, tmp_path):
    sample.export(sample.timeline(sample.timelines()[0].id), tmp_path / "spill.csv")
    report = sample.import_paths([tmp_path / "spill.csv"])
    assert (report.added, report.failed[0].cause[:16]) == (0, "it is a timeline")


def truth_of(workspace, path):
    [truth_id] = workspace.import_ground_truth(path, "spill", "en")
    return [(entry.when.iso, entry.text) for entry in workspace.timeline(truth_id).entries]


def test_a_ground_truth_typed_without_rules(sample, tmp_path):
    typed = "Key dates\n17 February 2011\nRage.\n18 February 2011\nMore.\n2011-02-19: Calm: brief."
    write(tmp_path, {"a.txt": typed, "b.txt": f"{typed}\n20 February\nEnd."})
    assert truth_of(sample, tmp_path / "a.txt") == [
        ("2011-02-17", "Rage."),
        ("2011-02-18", "More."),
        ("2011-02-19", "Calm: brief."),
    ]
    with pytest.raises(InputError, match="line 7: '20 February' has no year"):
        truth_of(sample, tmp_path / "b.txt")


def test_a_cell_that_shows_a_month_is_a_month(sample, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Date", "Event"], [date(2011, 3, 1), "Month."], [date(2011, 4, 1), "Day."]):
        book.active.append(row)
    book.active["A2"].number_format = "mmm-yy"
    book.save(tmp_path / "a.xlsx")
    assert truth_of(sample, tmp_path / "a.xlsx") == [("2011-03", "Month."), ("2011-04-01", "Day.")]
