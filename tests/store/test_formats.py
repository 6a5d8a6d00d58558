"""A project saved in each format still opens whole."""

import shutil
from pathlib import Path

import pytest

from tests.corpora import all_articles
from tlsdesk.store.migrations import FORMAT_VERSION
from tlsdesk.workspace import GlossaryTerm, Method, RunSettings, Workspace


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
def test_an_older_project_opens_whole(version, tmp_path):
    saved = Path(__file__).with_name("formats") / f"{version}.tlsdesk"
    with Workspace(shutil.copy(saved, tmp_path)) as workspace:
        workspace.retag()
        assert len(all_articles(workspace, "spill")) == 40
        assert len(workspace.article_ids(search="brannet")) == 4
        assert workspace.glossary() == [GlossaryTerm("Sarvela", ("Sarvella",))]
        assert workspace.method() == Method(summarizer="lexrank")
        draft, truth = (workspace.timeline(header.id) for header in workspace.timelines())
        assert (draft.day_count, truth.day_count, draft.entries[0].status) == (5, 14, "accepted")
        for [cited] in (entry.citations for entry in draft.entries):
            assert workspace.article(cited.article_id).text[cited.start : cited.end] == cited.quote
        assert workspace.draft(RunSettings("en", dates=3, translator="none")).day_count == 3
