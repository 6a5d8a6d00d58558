import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpora import json_lines
from tlsdesk.cli.main import run_command
from tlsdesk.domain.errors import InputError
from tlsdesk.timeline.focus.question import read_question
from tlsdesk.workspace import RunSettings, Status, Workspace
from tlsdesk.workspace.projects import SAMPLE_FOLDER


@pytest.fixture(scope="module")
def spill(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("focus") / "p.tlsdesk", create=True) as workspace:
        workspace.import_paths([SAMPLE_FOLDER], topic="spill")
        yield workspace


def asked(workspace, about, **more):
    return workspace.draft(RunSettings("en", translator="none", about=about, **more))


def quotes(timeline):
    return [entry.as_drafted(entry.citations[0].quote) for entry in timeline.entries]


@pytest.mark.parametrize(
    ("about", "pattern"),
    [
        ("Minister Brannet", "Brannet"),
        ("Меккель", "Mekkel"),
        ("what happened in Port Imber?", "Imber"),
        ("volunteers", "volunt|volont|bénévol"),
        ("рыбаки", "fish|pes[cq]|pêch"),
        ("Brannet OR volunteers", "Brannet|volunt|volont|bénévol"),
    ],
)
def test_every_line_is_about_the_question(spill, about, pattern):
    timeline = asked(spill, about)
    assert (timeline.name, timeline.settings.about) == (about, about)
    assert [quote for quote in quotes(timeline) if re.search(pattern, quote, re.I)] == quotes(
        timeline
    )
    others = spill.alternatives(timeline, [timeline.entries[0].day]).popitem()[1]
    assert {bool(re.search(pattern, entry.text, re.I)) for entry in others} == {True}


@pytest.mark.parametrize("about", ["Mandela", "football", "Brannet -Brannet", "the", "x" * 301])
def test_a_question_with_no_answer_stores_nothing(spill, about):
    before = spill.timelines()
    with pytest.raises(InputError, match=r"No article tells|names no person|at most 300"):
        asked(spill, about)
    assert spill.timelines() == before


def test_the_command_names_the_timeline_and_a_later_run_keeps_its_question(spill, capsys, tmp_path):
    run_command(
        ["run", str(spill.path), "--about", "Brannet", "--name", "Minister", "--target", "es"]
    )
    first = spill.timeline(spill.timelines()[0].id)
    spill.set_status(first.entries[0], Status.ACCEPTED)
    run_command(["run", str(spill.path), "--name", "minister"])
    again = spill.timeline(spill.timelines()[0].id)
    assert (again.name, again.lang, quotes(again)) == ("Minister", "es", quotes(first))
    assert (again.id != first.id, again.entries[0].status) == (True, "accepted")
    assert "Brannet" in capsys.readouterr().out
    spill.export(again, tmp_path / "a.md")
    assert (tmp_path / "a.md").read_text("utf-8").startswith("# Spill: Minister\n")


def test_of_a_large_topic_the_likeliest_articles_are_read(spill, monkeypatch):
    whole = asked(spill, "volunteers")
    monkeypatch.setattr("tlsdesk.workspace.timelines.focus._MOST_ARTICLES", 8)
    assert quotes(asked(spill, "volunteers"))[0] == quotes(whole)[0]
    assert asked(spill, "Sarvela", start="2024-07-01").day_count > 1


def test_what_a_person_did_comes_before_what_merely_names_them(workspace, tmp_path):
    deeds = (
        *("signed a treaty with Norway", "dissolved parliament", "was shot in the shoulder"),
        *("flew abroad for surgery", "came home to a quiet airport", "sacked two generals"),
        *("promised early elections", "froze the price of fuel", "resigned on television"),
    )
    texts = {2 * n + 1: f"President Oskel Brannet {deed}." for n, deed in enumerate(deeds)} | {
        2: "Forces loyal to Oskel Brannet shelled the northern harbour for hours.",
        4: "Oskel Brannet's supporters marched through the capital with torches.",
        6: "Las tropas de Oskel Brannet tomaron el aeropuerto de la capital.",
        8: "The price of bread has doubled in the capital, according to Oskel Brannet.",
    }
    texts |= {
        20: "Crowds slept in Orvel for a week, and the police stayed out of Orvel.",
        22: "Tanks moved into Orvel at dawn, and cleared the tents.",
        24: "A concert for the dead was held in Orvel Square at dusk.",
    }
    records = [{"text": text, "published": f"2024-05-{day:02}"} for day, text in texts.items()]
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", records)])
    assert {e.day.day % 2 for e in asked(workspace, "Brannet", dates=13).entries} == {1}
    assert [e.day for e in asked(workspace, "Brannet's supporters").entries] == [date(2024, 5, 4)]
    assert [e.day.day for e in asked(workspace, "Orvel Square", dates=9).entries] == [20, 22, 24]


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*'(),-"’', "OR", "and", "the", "Homs", "oil", "石油", "é", " "])))
def test_anything_typed_is_read_or_refused(parts):
    try:
        question = read_question(" ".join(parts), lambda _: None)
    except InputError:
        return
    assert {word for subject in question.wanted for word in subject.words} <= {
        "homs",
        "oil",
        "石油",
    }
    assert all(subject.words for subject in question.wanted)
