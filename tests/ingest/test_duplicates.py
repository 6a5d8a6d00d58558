import random

import pytest

from tests.corpora import json_lines, sample_records
from tests.ingest.samples import STORY, TITLE
from tlsdesk.domain.corpus.articles import Correction

TEXT = "\n".join(STORY)
ORIGINAL = {"title": TITLE, "date": "2024-03-18", "text": TEXT}
FURNITURE = "\n".join(r["text"] for r in sample_records() if r["lang"] == "en")


def copies(workspace, tmp_path, *records):
    report = workspace.import_paths([json_lines(tmp_path / "a.jsonl", records)])
    assert report.added == len(records)
    return report.copies


@pytest.mark.parametrize(
    "changed",
    [
        {"date": "2024-09-01", "text": TEXT.upper()},
        {
            "title": "Oil fears",
            "text": TEXT.replace("ordered", "told") + "\nReporting by Ana Roig.",
        },
        {"date": "2024-03-19", "text": TEXT.replace(",", " ,").replace("Salvage crews", "Teams")},
    ],
)
def test_a_copy_is_kept_and_grouped(workspace, tmp_path, changed):
    assert copies(workspace, tmp_path, ORIGINAL, ORIGINAL | changed) == 1


def test_briefs_inside_the_same_furniture_stay_apart(workspace, tmp_path):
    briefs = ["Rebels seized the radio station at dawn.", "Parliament postponed the budget vote."]
    pages = [{"date": "2024-03-18", "text": f"{FURNITURE}\n{brief}\n{TEXT}"} for brief in briefs]
    assert copies(workspace, tmp_path, *pages) == 0


def test_daily_bulletins_stay_apart(workspace, tmp_path):
    bulletins = [
        ORIGINAL | {"date": f"2024-03-{day}", "text": f"{TEXT}\nSo far {birds} birds have died."}
        for day, birds in ((18, 40), (19, 95))
    ]
    assert copies(workspace, tmp_path, *bulletins) == 0


def test_light_edits_are_found_among_many_and_nothing_else_is(workspace, tmp_path):
    choose, words = random.Random(0), FURNITURE.split()
    texts = [choose.choices(words, k=150) for _ in range(100)]
    edited = [text[:at] + text[at + 1 :] for text in texts[:30] if (at := choose.randrange(1, 150))]
    assert copies(workspace, tmp_path, *({"text": " ".join(t)} for t in texts + edited)) == 30


def test_a_correction_regroups_and_is_not_undone_by_importing_again(workspace, tmp_path):
    path = json_lines(tmp_path / "a.jsonl", [ORIGINAL, ORIGINAL | {"text": f"{TEXT} (AP)"}])
    workspace.import_paths([path])

    def groups():
        return workspace._project.value("SELECT count(DISTINCT duplicate_group) FROM articles")

    assert groups() == 1
    workspace.correct_articles([2], Correction(text="Another story altogether."))
    assert (workspace.import_paths([path]).added, groups()) == (0, 2)
    assert workspace.article(2).text == "Another story altogether."
    workspace.undo()
    assert groups() == 1
