import json
from datetime import date

import pytest

from tests.corpora import json_lines
from tests.store.soundness import faults
from tlsdesk.cli.main import run_command
from tlsdesk.workspace import CancelledError, Correction, TlsdeskError, Workspace
from tlsdesk.workspace.names import listing

TEXTS = [
    (
        "en",
        "2024-04-01",
        "Minister Anna Brannet flew to Libya. Later, Brannet met the United Nations.",
    ),
    ("es", "2024-04-02", "La ministra Anna Brannet habló ayer en Libia de la crisis."),
    (
        "en",
        "2024-04-03",
        "The envoy Tom Zorvic said that Libya needs more help.\nHome | Facebook",
    ),
]


@pytest.fixture
def story(workspace, tmp_path):
    records = [{"lang": lang, "published": day, "text": text} for lang, day, text in TEXTS]
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", records)], topic="story")
    return workspace


def weights(workspace, **named):
    return {name.name: name.weight for name in workspace.names(**named)}


def test_names_come_by_weight_and_what_is_not_prose_weighs_nothing(story):
    assert list(weights(story).items()) == [
        ("Libya", 3),
        ("Anna Brannet", 2),
        ("Tom Zorvic", 1),
        ("United Nations", 1),
        ("Facebook", 0),
    ]
    assert weights(story, kind="person", limit=1) == {"Anna Brannet": 2}
    assert weights(story, search="LÍBIA") == {"Libya": 3}
    for wrong in (lambda: story.names(kind="ship"), lambda: story.name(2**70)):
        with pytest.raises(TlsdeskError):
            wrong()


def test_a_name_s_articles_days_sentences_and_companions(story):
    [anna] = story.names(search="brannet")
    assert story.name(anna.id) == anna
    assert story.name_articles(anna) == [1, 2]
    assert story.name_coverage(anna) == {"en": {date(2024, 4, 1): 2}, "es": {date(2024, 4, 2): 1}}
    marked = [[s.text[a:b] for a, b in s.marks] for s in story.name_sentences(anna)]
    assert marked == [["Anna Brannet"], ["Brannet"], ["Anna Brannet"]]
    assert [sentence.lang for sentence in story.name_sentences(anna, [2, 1], limit=1)] == ["es"]
    spelled = [TEXTS[1][2][m.start : m.end] for m in story.name_mentions(2)]
    assert spelled == ["Anna Brannet", "Libia"]
    graph = story.name_network(around=anna)
    shared = {graph.nodes[n]["name"].name: edge["weight"] for n, edge in graph[anna.id].items()}
    assert (shared, len(graph)) == ({"Libya": 2, "United Nations": 1}, 3)
    assert story.name_network(limit=2).size("weight") == 2


def test_the_list_follows_every_change_and_is_otherwise_left_alone(story, tmp_path):
    assert weights(story, as_stored=True) == {}
    assert [story.update_names(), story.update_names()] == [True, False]
    story.star_articles([1])
    assert not story.update_names()
    story.exclude_articles([3])
    assert weights(story, as_stored=True)["Libya"] == 3
    assert weights(story)["Libya"] == 2
    story.correct_articles([2], Correction(text="Ayer no pasó nada en Egipto, dicen."))
    assert story.name_mentions(2, as_stored=True) == []
    assert weights(story)["Egypt"] == 1
    story.undo()
    assert "Egypt" not in weights(story)
    story.move_articles([1], out_of="story", into="other")
    assert "United Nations" in weights(story, topic="other").keys() - weights(story, topic="story")
    story.delete_topic("other")
    story.undo()
    assert weights(story, topic="other")["Libya"] == 1
    assert faults(story.path) == []


def test_an_erased_article_s_names_leave_the_file(story):
    story.update_names()
    story.erase_articles([3])
    story.close()
    assert b"zorvic" not in story.path.read_bytes().lower()
    with Workspace(story.path) as reopened:
        assert weights(reopened)["Libya"] == 2


def test_what_is_erased_while_names_are_found_is_not_stored(story, monkeypatch):
    topic_names = listing.topic_names

    def interrupted(*arguments):
        found = topic_names(*arguments)
        if 3 in story.article_ids():
            story.erase_articles([3])
        return found

    monkeypatch.setattr(listing, "topic_names", interrupted)
    assert "Tom Zorvic" not in weights(story)


def test_cancelling_keeps_the_older_list(story):
    def cancel(stage, *_):
        if stage == "Finding names":
            raise CancelledError

    before = story.names()
    story.exclude_articles([3])
    with pytest.raises(CancelledError):
        story.update_names(progress=cancel)
    assert story.names(as_stored=True) == before


def test_a_topic_with_no_articles_has_no_names(story):
    story.create_topic("empty")
    assert (story.names("empty"), len(story.name_network("empty"))) == ([], 0)


def test_the_command_prints_every_mention(story, capsys):
    assert run_command(["names", str(story.path), "--json"]) == 0
    libya, *_ = map(json.loads, capsys.readouterr().out.splitlines())
    assert (libya["kind"], libya["spellings"], libya["lat"]) == ("place", ["Libya", "Libia"], 27)
    spelled = [TEXTS[m["article_id"] - 1][2][m["start"] : m["end"]] for m in libya["mentions"]]
    assert spelled == ["Libya", "Libia", "Libya"]
    assert run_command(["names", str(story.path), "--limit", "1"]) == 0
    assert capsys.readouterr().out == "3\tplace\tLibya\tLibia\n"
