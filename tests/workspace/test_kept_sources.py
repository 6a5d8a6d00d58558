"""A large topic is gathered once, and never served stale."""

import random
from datetime import date

import pytest

from tests.corpora import json_lines, quay_records
from tests.store.soundness import contents
from tlsdesk.domain.progress import silent
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.timeline.scope import gather_sources
from tlsdesk.workspace import Correction, Keyword, RunSettings, Workspace
from tlsdesk.workspace.timelines import sources
from tlsdesk.workspace.timelines.runs import TopicRuns

SETTINGS = RunSettings("en", translator="none")


@pytest.fixture
def gatherings(monkeypatch):
    made = []
    monkeypatch.setattr(sources, "FEWEST_ARTICLES", 0)
    monkeypatch.setattr(sources, "gather_sources", lambda *a: made.append(1) or gather_sources(*a))
    return made


def plain(found):
    columns = *found.articles, *found.references, found.centre
    return [column.tolist() for column in columns], found.keywords


def kept_and_fresh(workspace):
    runs = TopicRuns(workspace._project, workspace.topic("spill"), silent)
    scope = Scope(keywords=runs.keywords)
    return plain(runs.candidates(scope).sources), plain(gather_sources(runs.corpus, scope))


def test_later_runs_do_not_read_the_topic_again(sample, gatherings):
    sample.update_names("spill")
    first = sample.draft(SETTINGS)
    sample.star_articles([1])
    sample.undo()
    with Workspace(sample.path) as later:
        again = later.draft(SETTINGS)
        assert later.alternatives(again, [again.entries[0].day])
        assert later.draft(RunSettings("en", translator="none", about="Sarvela")).entries
    assert [entry.text for entry in again.entries] == [entry.text for entry in first.entries]
    assert len(gatherings) == 1


def test_no_edit_leaves_them_stale(sample, gatherings, tmp_path):
    chance, more = random.Random(0), json_lines(tmp_path / "more.jsonl", quay_records())

    def one():
        return [chance.choice(sample.article_ids("spill"))]

    def redate():
        [i] = one()
        for mention in sample.mentions(i):
            sample.correct_mention(i, mention.start, mention.end, "2024-01-05")

    edits = [
        lambda: sample.exclude_articles(one()),
        lambda: sample.correct_articles(one(), Correction(published=date(2024, 2, 2))),
        lambda: sample.correct_articles(one(), Correction(lang="de")),
        lambda: sample.correct_articles(one(), Correction(text="It sank on 3 March 2024.")),
        lambda: sample.add_keywords([Keyword("Sarvela", "en")], "spill"),
        lambda: sample.add_keywords([Keyword("halcyon", "en", excludes=True)], "spill"),
        lambda: sample.update_names("spill"),
        lambda: sample.erase_articles(one()),
        lambda: sample.import_paths([more], topic="spill"),
        redate,
    ]
    chance.shuffle(edits)
    for edit in edits:
        for step in (edit, sample.undo, sample.redo):
            if step is edit or (sample.undo_name() if step == sample.undo else sample.redo_name()):
                step()
                kept, fresh = kept_and_fresh(sample)
                assert kept == fresh


def test_what_changed_while_it_was_gathered_is_not_kept(sample, monkeypatch):
    def gather_and_be_overtaken(*given):
        found = gather_sources(*given)
        with Workspace(sample.path) as other:
            other.correct_articles([1], Correction(published=date(2024, 2, 2)))
        return found

    monkeypatch.setattr(sources, "FEWEST_ARTICLES", 0)
    monkeypatch.setattr(sources, "gather_sources", gather_and_be_overtaken)
    sample.draft(SETTINGS)
    assert not contents(sample.path)["digests"]


def test_erasing_leaves_no_digest(sample, gatherings):
    sample.draft(SETTINGS)
    assert contents(sample.path)["digests"]
    sample.erase_articles([1])
    assert not contents(sample.path)["digests"]


@pytest.mark.parametrize("stage", ["Ranking dates", "Gathering sentences", "Finding events"])
def test_a_run_outlives_the_exclusion_of_its_articles(sample, stage):
    half = sample.article_ids("spill")[::2]

    def exclude(now, *_):
        if now == stage and half:
            with Workspace(sample.path) as other:
                other.exclude_articles(half)
            half.clear()

    assert sample.draft(SETTINGS, progress=exclude).entries
    assert not half
