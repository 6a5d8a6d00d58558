"""Three desks edit and merge in any order: they converge, and no edit vanishes.

Every edit writes a word that is used once. A word may go only when a desk that shows it replaces
or deletes it, so each of the others must be there in the end, if only as a conflict's choice.
"""

import os
import random
import re
from collections import Counter
from contextlib import suppress
from datetime import date
from itertools import count, permutations
from pprint import pformat

import pytest

from tests.corpora import ENGLISH, FRENCH, SPANISH, json_lines
from tests.merging.conftest import view
from tlsdesk.workspace import (
    Correction,
    Entry,
    GlossaryTerm,
    Keyword,
    RunSettings,
    Status,
    TlsdeskError,
    Workspace,
)

SEEDS = int(os.environ.get("TLSDESK_SEEDS", "6"))


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    folder = tmp_path_factory.mktemp("start")
    records = [{"text": text, "date": "2024-03-19"} for text in (ENGLISH, FRENCH, SPANISH)]
    records.append({"text": "Ships from Tunis waited, said Mr Odo Varnes, and Mr Varnes left."})
    with Workspace(folder / "p.tlsdesk", create=True) as workspace:
        workspace.import_paths([json_lines(folder / "port.jsonl", records)])
        lines = [Entry(date(2024, 3, day), f"Line {day}", "en") for day in (1, 2, 3)]
        workspace.create_ground_truth("en", new=lines)
        workspace.draft(RunSettings("en", translator="none"))
    return workspace.path


def words(workspace):
    return Counter(re.findall(r"word\d+x", repr(view(workspace))))


def an_edit(w, chance, word, folder):
    def topic():
        return chance.choice(w.topics()).name

    def timeline():
        return w.timeline(chance.choice(w.timelines()).id)

    def entry():
        return chance.choice(timeline().entries)

    def article():
        return [chance.choice(w.article_ids())]

    def pick():
        conflict = chance.choice(w.conflicts())
        w.pick(conflict, chance.randrange(len(conflict.choices)))

    def name_edit():
        names = w.names(held := topic()) + w.names(held, hidden=True)
        name = chance.choice(names)
        chance.choice(
            [
                lambda: w.rename_name(name, word),
                lambda: w.rename_name(name, word),
                lambda: w.hide_names([name], hidden=not name.hidden),
                lambda: w.retype_names([name], chance.choice(["person", "organisation"])),
                lambda: w.merge_names([name, chance.choice(names)]),
                lambda: w.split_name(name, list(name.spellings)[-1:]),
            ]
        )()

    def draft():
        w.draft(RunSettings("en", translator="none"), topic())

    def more():
        return json_lines(folder / f"{word}.jsonl", [{"text": f"The {word} ferry sailed."}])

    edits = {
        lambda: w.edit_entry(entry(), text=word): 8,
        lambda: w.edit_entry(entry(), note=word): 3,
        lambda: w.set_status(entry(), chance.choice(list(Status))): 4,
        lambda: w.add_entries(timeline().id, [Entry(date(2024, 3, 2), word, "en")]): 3,
        lambda: w.delete_entries([entry()]): 2,
        lambda: w.correct_articles(article(), Correction(title=word)): 3,
        lambda: w.correct_articles(article(), Correction(text=f"{word}. {ENGLISH}")): 1,
        lambda: w.star_articles(article(), starred=chance.random() < 0.6): 1,
        lambda: w.move_articles(article(), out_of=topic(), into=topic()): 1,
        lambda: w.add_keywords([Keyword(word)], topic()): 1,
        lambda: w.set_keywords([Keyword("port", excludes=chance.random() < 0.5)], topic()): 1,
        lambda: w.save_glossary([GlossaryTerm(word, (chance.choice("ab"),))]): 1,
        lambda: w.create_topic(chance.choice([word, "Ferries"]), article()): 1,
        lambda: w.rename_topic(topic(), chance.choice([word, "Ferries"])): 1,
        lambda: w.rename_timeline(timeline().id, word): 1,
        lambda: w.delete_timeline(timeline().id): 0.5,
        lambda: w.delete_topic(topic()): 0.3,
        lambda: w.import_paths([more()], topic=topic()): 1,
        lambda: w.adopt_draft(w.timelines()[0].id): 1,
        name_edit: 6,
        draft: 1,
        pick: 3,
        w.undo: 3,
        w.redo: 1,
    }
    return chance.choices(list(edits), list(edits.values()))[0]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_they_converge_and_no_edit_vanishes(seed, desk, start, tmp_path):
    chance, desks = random.Random(seed), [desk(name, start) for name in "abc"]
    written, given_up, numbers = set(), set(), count()
    for _ in range(60):
        ours, theirs = chance.sample(desks, 2)
        if chance.random() < 0.3:
            assert ours.import_paths([theirs.path]).failed == []
            continue
        before = words(ours)
        with suppress(TlsdeskError, IndexError):  # There is nothing to choose from.
            an_edit(ours, chance, f"word{next(numbers)}x", tmp_path)()
        after = words(ours)
        written |= set(after)
        given_up |= set(before - after)
    for ours, theirs in [*permutations(desks, 2)] * 2:
        assert ours.import_paths([theirs.path]).failed == []
    first, *others = (pformat(view(each)) for each in desks)
    assert others[0] == first
    assert others[1] == first
    assert written - given_up <= set(words(desks[0]))
