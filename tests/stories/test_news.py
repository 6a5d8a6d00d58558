import json
import shutil
from datetime import date, timedelta

import pytest

from tests.corpora import QUAY, QUAY_DAY, json_lines, sample_records
from tlsdesk.cli.main import run_command
from tlsdesk.gui.dialogs.export.dialog import ExportDialog
from tlsdesk.workspace import Entry, RunSettings, Status, Workspace

FIRE = "A fire destroyed the fish market of Sarvela on Tuesday."
BLAZE = "Un incendie a détruit mardi le marché aux poissons de Sarvela."
RESIGNED = "Governor Dorval resigned on Thursday over the oil spill in Sarvela."
MORE = "The oil spill has kept the island's fishermen in port, and the clean-up goes on."


def article(outlet, published, text, lang="en"):
    return {"outlet": outlet, "published": published, "text": text, "lang": lang}


OLD = [
    article("Post", "2024-03-19", f"{QUAY['Post']} {MORE}"),
    article("Mail", "2024-07-04", f"{RESIGNED} He had led the island for nine years."),
]
NEW = [
    OLD[1] | {"outlet": "Echo"},
    article("Star", "2024-03-19", f"{QUAY['Star']} The oil spill had angered the fishermen."),
    article("Globe", "2024-07-05", "Dorval resigned as governor on Thursday because of the spill."),
    article("Post", "2024-08-06", f"{FIRE} The island is still cleaning up the oil spill."),
    article("Times", "2024-08-07", BLAZE, "fr"),
    article("Diva", "2024-08-20", "The soprano Lina Torvi sang Mozart's arias on Monday evening."),
]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("news")
    json_lines(folder / "new.jsonl", NEW)
    with Workspace(folder / "p.tlsdesk", create=True) as w:
        w.import_paths([json_lines(folder / "old.jsonl", sample_records() + OLD)], topic="spill")
        draft = w.draft(RunSettings("en", dates=60, translator="none", verbatim=True))
        assert {QUAY["Post"], RESIGNED} <= {entry.text for entry in draft.entries}
        assert w.news() == []
    return folder


@pytest.fixture
def before(made, tmp_path):
    with Workspace(shutil.copy(made / "p.tlsdesk", tmp_path)) as workspace:
        yield workspace


@pytest.fixture
def after(before, made):
    before.import_paths([made / "new.jsonl"], topic="spill")
    return before


def told(news):
    return [
        (item.kind, str(item.entry.day), sorted(account.outlet for account in item.accounts))
        for item in news.items
    ]


ALL = [
    ("new_event", "2024-08-06", ["Post", "Times"]),
    ("changed_figure", "2024-03-18", ["Star"]),
    ("new_sources", "2024-07-04", ["Globe"]),
]


def test_an_import_brings_events_figures_and_sources_but_no_copy_or_stray(after, made, tmp_path):
    held = after.timeline(after.timelines()[0].id)
    after.import_paths([made / "new.jsonl"], topic="spill")
    [news] = after.news()
    assert (told(news), news.article_count, news.timeline) == (ALL, 5, held)
    assert news.items[1].summary == "Killed: at least 46 → 52"
    assert after.timeline(held.id) == held

    after.import_paths([json_lines(tmp_path / "x.jsonl", [{"text": MORE}])], topic="spill")
    assert [str(news) for news in after.news()] == ["nothing new"]
    assert after.news(since=date.today() + timedelta(1)) == []
    after.undo_import(after.imports()[0].id)
    assert told(after.news()[0]) == ALL


def test_verdicts_last_and_each_is_one_step(after):
    [news] = after.news()
    event, figure, sources = news.items
    assert after.judge_news(news, event, Status.REJECTED).status == Status.REJECTED
    assert after.judge_news(news, figure, Status.ACCEPTED).entry.status == Status.DISPUTED
    assert len(after.judge_news(news, sources, Status.ACCEPTED).entry.citations) == 2
    after.undo()
    [again] = after.news()
    assert told(again) == ALL
    assert [item.status for item in again.items] == ["rejected", "accepted", "proposed"]


def test_a_ground_truth_and_a_narrow_timeline_get_their_own_news(after):
    line = Entry(QUAY_DAY, "Police killed 40 protesters in Sarvela.", "en")
    truth_id = after.create_ground_truth("en", new=[line])
    july = RunSettings("en", start="2024-07-01", end="2024-07-31", translator="none")
    july_id = after.draft(july, name="July").id
    found = {news.timeline.id: news for news in after.news()}
    assert told(found[july_id]) == ALL[2:]
    assert told(found[truth_id]) == ALL[:2]


def test_the_command_lists_the_news_and_writes_the_update(after, tmp_path, capsys):
    assert run_command(["news", str(after.path), "--json", "--out", str(tmp_path / "u.md")]) == 0
    records = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [(r["kind"], r["date"]) for r in records] == [each[:2] for each in ALL]
    assert records[1]["figure"] == {"of": "killed", "was": 46, "now": 52}
    update = (tmp_path / "u.md").read_text(encoding="utf-8")
    places = [update.index(mark) for mark in ("46", "Changed figure", "New sources", "New event")]
    assert places == sorted(places)
    assert "Spill – Update" in update
    assert "tanker" not in update.partition("Sources")[0]


def test_the_window_offers_what_an_import_added(analyst, before, made):
    window = analyst.window
    window.desk.open(before.path)
    analyst.settle()
    assert not window.news.isVisible()
    window.desk.rework(
        "Importing", lambda w, _: w.import_paths([made / "new.jsonl"], topic="spill"), str
    )
    analyst.settle()
    assert "1 new event, 1 changed figure and new sources for 1 line" in window.news.text.text()
    analyst.click(window.news.go_on_button)
    dialog = analyst.dialog()
    assert "Times · 2024-08-07" in dialog.evidence.toPlainText()
    analyst.press("A", "R")
    assert [(row[0], row[-1]) for row in dialog.table.rows] == [
        ("New event", "Accepted"),
        ("New sources", ""),
    ]
    last = window.views["timeline"].timeline.entries[-1]
    assert (last.day, last.status) == (date(2024, 8, 6), Status.ACCEPTED)
    analyst.click(dialog.export_button)
    export = analyst.dialog(ExportDialog)
    assert export.choices.scope.currentText() == "All 2"
    export.reject()
    analyst.settle()
    analyst.retype(dialog.since, "2999-01-01")
    analyst.press("Return")
    assert (dialog.table.rows, dialog.export_button.isEnabled()) == ([], False)
