"""A large topic's list is made in a worker, and a few more articles only extend it."""

import random
from itertools import count

import pytest

from tests.corpora import json_lines
from tests.store.soundness import faults
from tlsdesk.workspace import CancelledError, Correction
from tlsdesk.workspace.names import listing, updates

OLD = [
    "Minister Anna Brannet flew to Libya. Later, Brannet met the United Nations.",
    "The envoy Tom Zorvic said that Libya needs more help.",
    "Minister Anna Brannet said that Egypt would send grain.",
]
NEW = "The envoy Tom Zorvic left Libya with minister Paul Dravenko. Later, Zorvic said nothing."
FILES = count()


def add(workspace, tmp_path, *texts, day="2024-04-01"):
    records = [{"lang": "en", "published": day, "text": text} for text in texts]
    path = json_lines(tmp_path / f"{next(FILES)}.jsonl", records)
    workspace.import_paths([path], topic="story")


def listed(workspace):
    mentions = workspace.all_name_mentions()
    return {
        n.name: (n.id, n.weight, n.spellings, workspace.name_articles(n), mentions[n.id])
        for n in workspace.names()
    }


@pytest.fixture
def wholes(monkeypatch):
    """Has an item for each time that the list is made whole. Every topic is large."""
    made, all_rows = [], listing.all_rows
    monkeypatch.setattr(updates, "LARGE_TOPIC", 0)
    monkeypatch.setattr(updates, "_FEW_MORE", 0.6)
    monkeypatch.setattr(updates, "in_worker", lambda project, work, told, _: work(project, told))
    monkeypatch.setattr(listing, "all_rows", lambda *given: made.append(1) or all_rows(*given))
    return made


@pytest.fixture
def story(workspace, tmp_path, wholes):
    add(workspace, tmp_path, *OLD, "nothing here has a name, or even a capital letter.")
    workspace.update_names()
    wholes.clear()
    return workspace


def made_whole(workspace, monkeypatch):
    monkeypatch.setattr(updates, "VERSION", updates.VERSION + 1)
    return listed(workspace)


def test_more_articles_extend_the_list_to_what_it_would_be(story, tmp_path, wholes, monkeypatch):
    add(story, tmp_path, NEW)
    assert [story.update_names(), story.update_names()] == [True, False]
    add(story, tmp_path, "The envoy Tom Zorvic thanked minister Paul Dravenko for the grain.")
    extended = listed(story)
    assert not wholes
    assert [each[1] for each in extended.values()] == [3, 3, 2, 2, 1, 1]
    assert story.find_name("Zorvic").name == "Tom Zorvic"
    assert [name.name for name in story.names(search="dravenko")] == ["Paul Dravenko"]
    assert faults(story.path) == []
    assert extended == made_whole(story, monkeypatch)


@pytest.mark.parametrize("seed", range(3))
def test_articles_give_one_list_however_they_are_parted(story, tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    people = ["Anna Brannet", "Tom Zorvic", "Paul Dravenko", "Maria Olsenbruck"]
    for day in range(2, 6):
        texts = [
            f"Minister {chance.choice(people)} sent {chance.randrange(10**6)} tents to {place}."
            for place in chance.sample(["Libya", "Egypt", "Benghazi"], chance.randint(1, 2))
        ]
        add(story, tmp_path, *texts, day=f"2024-04-0{day}")
        story.update_names()
    assert listed(story) == made_whole(story, monkeypatch)


def test_a_name_that_added_articles_raise_comes_first(story, tmp_path, wholes):
    add(story, tmp_path, *(f"The envoy Tom Zorvic sent {n} tents to the north." for n in (2, 70)))
    assert ([name.name for name in story.names(limit=1)], wholes) == (["Tom Zorvic"], [])


def test_a_copy_adds_mentions_but_no_weight(story, tmp_path, wholes):
    add(story, tmp_path, OLD[1], day="2024-04-02")
    tom = story.find_name("Tom Zorvic")
    assert (tom.weight, tom.mention_count, wholes) == (1, 2, [])


def test_a_newcomer_is_not_taken_for_a_listed_bearer_of_the_surname(story, tmp_path, wholes):
    add(story, tmp_path, "The judge Peter Brannet spoke today. Later, Brannet said no more.")
    assert story.find_name("Peter Brannet").spellings == {"Brannet": 1, "Peter Brannet": 1}
    assert (story.find_name("Anna Brannet").weight, wholes) == (2, [])


def test_the_analyst_s_edits_hold_for_added_articles(story, tmp_path, wholes):
    story.rename_name(story.find_name("Tom Zorvic"), "The envoy")
    story.hide_names([story.find_name("Libya")])
    story.update_names()
    wholes.clear()
    add(story, tmp_path, NEW)
    assert story.find_name("Zorvic").name == "The envoy"
    assert ([(n.name, n.weight) for n in story.names(hidden=True)], wholes) == ([("Libya", 3)], [])


@pytest.mark.parametrize(
    "change",
    [
        lambda story, _: story.exclude_articles([3]),
        lambda story, _: story.erase_articles([3]),
        lambda story, _: story.correct_articles([3], Correction(text="No grain came at all.")),
        lambda story, _: story.move_articles([3], out_of="story", into="other"),
        lambda story, folder: add(story, folder, *(f"It rained {n} times." for n in range(9))),
    ],
)
def test_any_other_change_makes_the_list_whole(story, tmp_path, wholes, change):
    change(story, tmp_path)
    add(story, tmp_path, NEW)
    story.update_names("story")
    assert wholes == [1]


def test_what_is_erased_while_the_list_is_extended_is_not_stored(story, tmp_path, monkeypatch):
    add(story, tmp_path, NEW)
    added_rows = listing.added_rows

    def interrupted(*given):
        rows = added_rows(*given)
        story.erase_articles([5])
        return rows

    monkeypatch.setattr(listing, "added_rows", interrupted)
    assert story.names(search="dravenko") == []
    assert story.find_name("Libya").weight == 2


def test_a_large_topic_is_listed_in_another_process(workspace, tmp_path, monkeypatch):
    add(workspace, tmp_path, *OLD)
    monkeypatch.setattr(updates, "LARGE_TOPIC", 2)
    monkeypatch.setattr(listing, "all_rows", lambda *_: pytest.fail("It ran in this process"))

    def cancel(stage, *_):
        if stage == listing.STAGE:
            raise CancelledError

    with pytest.raises(CancelledError):
        workspace.update_names(progress=cancel)
    assert workspace.find_name("Brannet").weight == 2
