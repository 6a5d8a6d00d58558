import re
import sqlite3
from contextlib import closing

import pytest

from tests.corpora import json_lines, sample_records
from tests.store.soundness import contents, faults
from tlsdesk.analysis.annotator import Annotator
from tlsdesk.analysis.annotators import search_text
from tlsdesk.analysis.annotators.registry import ANNOTATORS
from tlsdesk.domain.corpus.analysis import SENTENCES, Span
from tlsdesk.store.articles import index, spans
from tlsdesk.text.words import searchable
from tlsdesk.workspace import Correction, RunSettings, Workspace
from tlsdesk.workspace.articles import annotations

DERIVED = ("spans", "likeness", "article_vectors", "search_texts", "furniture")
CHRONOLOGY = "16 February 2024: Police close the port of Sarvela after the storm."


@pytest.fixture
def registry():
    held = ANNOTATORS[:]
    yield ANNOTATORS
    ANNOTATORS[:] = held


def raise_version(registry, name):
    """Gives a list that gathers the names of the annotators that run."""
    ran = []

    def watched(annotator):
        def annotate(batch):
            ran.append(annotator.name)
            annotator.annotate(batch)

        version = annotator.version + (annotator.name == name)
        return annotator._replace(annotate=annotate, version=version)

    registry[:] = map(watched, registry)
    return ran


def derived(workspace):
    held = contents(workspace.path)
    return {table: held[table] for table in DERIVED}


def test_new_rules_tag_stored_articles_again_and_timelines_stay(sample):
    sample.draft(RunSettings("en", translator="none"))
    ids = sample.article_ids()
    mentions = [sample.mentions(i) for i in ids]
    timelines = [sample.timeline(header.id) for header in sample.timelines()]
    with closing(sqlite3.connect(sample.path)) as connection, connection:
        connection.execute("UPDATE spans SET key = '1999-01-01' WHERE layer = 'date'")
        connection.execute("UPDATE articles SET analysed_with = 'older rules'")

    assert [sample.retag(), sample.retag()] == [len(ids), 0]
    assert [sample.mentions(i) for i in ids] == mentions
    assert [sample.timeline(header.id) for header in sample.timelines()] == timelines


@pytest.mark.parametrize(
    "expected",
    [
        ["search text", "copies"],
        ["copies"],
        ["sentences", "dates", "vectors", "names"],
        ["dates", "vectors", "names"],
        ["vectors"],
        ["names"],
    ],
)
def test_a_new_version_reruns_one_annotator_and_those_that_need_it(
    expected, sample, registry, tmp_path
):
    record = {"text": CHRONOLOGY, "published": "2024-03-06", "lang": "en"}
    sample.import_paths([json_lines(tmp_path / "a.jsonl", [record])])
    sample.correct_mention(max(sample.article_ids()), 0, 16, "2024-02-17")
    before = derived(sample)
    ran = raise_version(registry, expected[0])
    assert [sample.retag(), sample.retag()] == [len(sample.article_ids()), 0]
    assert ran == expected
    assert derived(sample) == before
    assert faults(sample.path) == []


def test_a_heading_that_is_no_longer_a_date_rejoins_its_sentence(
    workspace, registry, tmp_path, monkeypatch
):
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", [{"text": CHRONOLOGY, "lang": "en"}])])
    assert spans.read(workspace._project, 1, SENTENCES)[0].start == CHRONOLOGY.index("Police")
    monkeypatch.setattr("tlsdesk.analysis.annotators.dates.tag_dates", lambda *_: [])
    raise_version(registry, "dates")
    workspace.retag()
    assert spans.read(workspace._project, 1, SENTENCES)[0].start == 0


def test_a_new_annotator_needs_only_its_line_in_the_registry(sample, registry):
    def annotate(batch):
        for document, analysis in batch:
            start, end = analysis.spans[SENTENCES][0][:2]
            found = re.compile(r"\w+").search(document.text, start, end)
            analysis.spans["opener"] = [Span(*found.span(), found[0])]

    ran = raise_version(registry, None)
    registry.append(Annotator("openers", annotate, 1, assigns=("opener",), needs=(SENTENCES,)))
    assert (sample.retag(), ran) == (len(sample.article_ids()), [])
    [span] = spans.read(sample._project, 1, "opener")
    assert sample.article(1).text[span.start : span.end] == span.key


def test_each_annotator_comes_after_what_it_needs():
    assigned = set()
    for annotator in ANNOTATORS:
        assert assigned >= set(annotator.needs)
        assigned |= set(annotator.assigns)


def test_what_is_edited_during_a_rerun_stays_so(sample, registry, monkeypatch):
    update_batches = annotations.update_batches

    def interrupted(*arguments):
        for batch in update_batches(*arguments):
            with Workspace(sample.path) as other:
                other.correct_articles([1], Correction(text="Zanzibar shut on 2 May 2024."))
                with other._project.transaction():
                    index.remove_articles(other._project, [2])
            yield batch

    raise_version(registry, "sentences")
    monkeypatch.setattr(annotations, "update_batches", interrupted)
    sample.retag()
    assert [mention.value for mention in sample.mentions(1)] == ["2024-05-02"]
    assert faults(sample.path) == []


def test_rows_indexed_by_another_folding_are_forgotten_and_indexed_again(
    workspace, registry, tmp_path, monkeypatch
):
    with monkeypatch.context() as older:
        older.setattr(search_text, "searchable", lambda text: searchable(text).replace("a", "q"))
        digest = search_text._folding_digest()
        registry[0] = search_text.ANNOTATOR._replace(data_digest=lambda: digest)
        workspace.import_paths([json_lines(tmp_path / "a.jsonl", sample_records()[:5])])
    registry[0] = search_text.ANNOTATOR
    assert faults(workspace.path) == ["search index"]
    workspace.correct_articles([1], Correction(text="Zanzibar only."))
    with workspace._project.transaction():
        index.remove_articles(workspace._project, [2])
    assert workspace.retag() == 3
    assert faults(workspace.path) == []


@pytest.mark.parametrize("removed", [[0], [1], [0, 3], [2, 3], [0, 1, 2, 3, 4, 5]])
def test_removing_articles_leaves_what_importing_the_others_would(removed, workspace, tmp_path):
    longest = max(sample_records(), key=lambda record: len(record["text"]))
    notice = "The Sarvela Courier has been the voice of the island for more than a century."
    records = [longest, longest | {"text": f"{longest['text']} More to follow."}] + [
        {"text": f"Ferry {n} sailed at last.\n{notice}", "published": f"2024-0{n}-15", "lang": "en"}
        for n in range(4, 8)
    ]

    def state(opened):
        held = contents(opened.path)
        counts = {table: len(held[table]) for table in DERIVED}
        groups = opened._project.rows("SELECT duplicate_group FROM articles ORDER BY id")
        return counts, groups, {row[0] for row in held["likeness"]}

    workspace.import_paths([json_lines(tmp_path / "all.jsonl", records)])
    assert len(contents(workspace.path)["furniture"]) == 1
    with workspace._project.transaction():
        index.remove_articles(workspace._project, [n + 1 for n in removed])
    with Workspace(tmp_path / "rest.tlsdesk", create=True) as fresh:
        if rest := [record for n, record in enumerate(records) if n not in removed]:
            fresh.import_paths([json_lines(tmp_path / "rest.jsonl", rest)])
        assert state(workspace) == state(fresh)
    assert faults(workspace.path) == []
