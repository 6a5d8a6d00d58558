"""Write the fixture of the current format: `python -m tests.store.make_fixture`.

Once a format is released, its fixture never changes.
"""

import os
import sqlite3
import tempfile
import time
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from tests.corpora import ENGLISH, FRENCH, json_lines, sample_records
from tests.ingest.web.stand_ins import Web, page
from tlsdesk.domain.corpus.collections import CollectRequest
from tlsdesk.store.caches import StoredEmbeddings, StoredTranslations
from tlsdesk.store.collection import queue
from tlsdesk.store.file.migrations import FORMAT_VERSION
from tlsdesk.store.timelines import lessons
from tlsdesk.timeline.learning.weights import shipped
from tlsdesk.workspace import (
    BriefingSettings,
    Citation,
    Correction,
    Entry,
    GlossaryTerm,
    Keyword,
    Method,
    Rewrite,
    RunSettings,
    Status,
    Workspace,
)
from tlsdesk.workspace.inputs import typed_dates
from tlsdesk.workspace.projects import SAMPLE_FOLDER
from tlsdesk.workspace.timelines import sources

FIXTURE = Path(__file__).resolve().with_name("formats") / f"{FORMAT_VERSION}.tlsdesk"


def _as_in_every_format(workspace):
    workspace.import_paths([SAMPLE_FOLDER], topic="spill")
    workspace.set_method(Method(summarizer="lexrank"))
    draft = workspace.draft(RunSettings("en", dates=5))
    workspace.set_status(draft.entries[0], Status.ACCEPTED)


def _collect(workspace):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "*")
        web = Web(patch)
        web.manners()
        site = web.site({"/a": page("Sarvela", "2024-04-03")})
        workspace.collect(CollectRequest(urls=(f"{site.url}/a", f"{site.url}/gone")), "notes")
    return workspace.article(workspace.article_ids("notes")[0])


def _merge(workspace):
    notice = "The Sarvela Courier has been the voice of the island for more than a century."
    stories = [r["title"] for r in sample_records() if r["lang"] == "en"]
    records = [
        {"text": f"{stories[n]}\n{notice}", "published": f"2024-0{n}-15", "lang": "en"}
        for n in range(4, 8)
    ]
    with Workspace("colleague.tlsdesk", create=True) as theirs:
        theirs.import_paths([json_lines(Path("theirs.jsonl"), records)], topic="theirs")
        theirs.star_articles([1])
        theirs.add_keywords([Keyword("courier", "en", excludes=True)])
    workspace.create_topic("theirs")
    workspace.add_keywords([Keyword("courier", "en")], "theirs")
    workspace.import_paths(["colleague.tlsdesk"])


def _make_mistakes(workspace):
    Path("keywords.json").write_text('{"later": {"en": ["ferry"]}}')
    Path("wrong.csv").write_text(f'date,text\n01/02/2024,"{ENGLISH}"\n01/03/2024,"{FRENCH}"')
    for day_first in (False, True):
        workspace.import_paths(["wrong.csv", "keywords.json"], day_first=day_first)
    workspace.erase_articles(workspace.article_ids("wrong")[-1:])  # It clears the journal.


def _curate(workspace, article):
    workspace.save_glossary([GlossaryTerm("Sarvela", ("Sarvella",))])
    cited = Citation(article.id, 0, 30, article.text[:30], article.lang)
    new = [Entry(date(2024, 3, 1), "The tanker sailed.", "en")]
    truth_id = workspace.create_ground_truth("en", "notes", name="Mine", new=new)
    workspace.add_entries(
        truth_id,
        [Entry(date(2024, 4, 2), ENGLISH, "en", (cited,), shortened=cited.quote.split()[0])],
    )
    first, second = workspace.timeline(truth_id).entries
    for entry, typed in ((first, "about March 2024"), (second, "2-5 April 2024")):
        workspace.edit_entry(entry, when=typed_dates(typed, "en", None)[0])
    workspace.edit_entry(first, text="The tanker left port.", note="Ask the port")
    workspace.set_status(first, Status.DISPUTED)
    workspace.tag_entries([first], ["shipping"])
    keywords = [Keyword("football", "en", excludes=True), Keyword("pétrolier", "fr", False, True)]
    workspace.add_keywords(keywords, "notes")
    workspace.correct_articles([article.id], Correction("Retitled", text="Easter brought calm."))
    workspace.correct_mention(article.id, 0, 6, "2024-04-09")
    workspace.star_articles([article.id])
    workspace.exclude_articles([article.id])
    workspace.rename_name(workspace.find_name("Sarvela", "spill"), "Sarvela Island")
    workspace.set_summary(workspace.timeline(truth_id), "The tanker left.\nCalm returned.")
    [line, *_] = workspace.keep_briefing(
        workspace.brief(BriefingSettings("en", 40), "spill")
    ).entries
    workspace.take_rewrite(Rewrite(line, "A tanker sank.", "en", line.citations, "tiny"))
    workspace.rename_timeline(truth_id, "Undone")
    workspace.undo()


def _what_needs_models_or_a_busy_host(project):
    StoredTranslations(project).keep("translate-fr_en 1.0 (1 bytes)", {FRENCH: ENGLISH})
    StoredEmbeddings(project).keep("tiny 1", {ENGLISH: bytes(32)})
    with project.transaction():
        lessons.add_lesson(project, {"days": {"linear": shipped("days").linear}})
        queue.save_rests(project, {"news.invalid": time.time()})


def main():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        with Workspace("p.tlsdesk", create=True) as workspace:
            _as_in_every_format(workspace)
            article = _collect(workspace)
            _make_mistakes(workspace)
            _merge(workspace)
            _curate(workspace, article)
            workspace.update_names("spill")
            _what_needs_models_or_a_busy_host(workspace._project)
            patch.setattr(sources, "FEWEST_ARTICLES", 0)
            workspace.brief(BriefingSettings("en"), "spill")
        with closing(sqlite3.connect("p.tlsdesk")) as connection:
            connection.execute("VACUUM")
        made = Path("p.tlsdesk").read_bytes()
        for private in (folder, os.fspath(FIXTURE.parents[3])):
            assert private.encode() not in made, "A path of this machine is in the fixture"
        FIXTURE.write_bytes(made)
    print(f"{FIXTURE}: {len(made):,} bytes")


if __name__ == "__main__":
    main()
