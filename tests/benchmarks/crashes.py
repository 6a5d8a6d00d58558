"""Kill a process at seeded random moments of each job, and check what it leaves. For Linux.

    python -m tests.benchmarks.crashes [--kills 200] [--seed 0] [--sabotage] [--without-locks]
                                       [--large DATA]

Half of the moments are drawn from the job's duration, and half from its SQL statements. Batches
are made small, so that a small corpus takes many transactions. In one kill of five, articles are
analysed by real worker processes, and otherwise in the killed process, which is much quicker.
Before each statement the job opens and closes the project's files, as a file dialog might, while
this process keeps visiting the project, as a command would.
"""

import argparse
import os
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import date
from itertools import count
from pathlib import Path
from unittest.mock import patch

os.environ |= {"TOKENIZERS_PARALLELISM": "false", "OPENBLAS_NUM_THREADS": "1"}  # We fork.

from tests.benchmarks.common import print_row, timed
from tests.benchmarks.large_corpus import write_corpus
from tests.benchmarks.no_workers import submit_here
from tests.corpora import json_lines, sample_records
from tests.store.mishaps import open_and_close
from tests.store.soundness import contents, faults
from tlsdesk.store.file.connections import stored_version
from tlsdesk.store.file.project import Project
from tlsdesk.system.processes import Processes
from tlsdesk.workspace import (
    BriefingSettings,
    Correction,
    Entry,
    Keyword,
    RunSettings,
    Status,
    TlsdeskError,
    Workspace,
)
from tlsdesk.workspace.projects import SAMPLE_FOLDER

FORMAT_1 = Path(__file__).parents[1] / "store" / "formats" / "1.tlsdesk"
WITH_WORKERS_EVERY = 5
_BATCH_ITEMS = 8
_LARGE = 10_000
_SUBMIT = Processes.submit
_WORKERS_END_WITHIN_SECONDS = 30
# They rightly tell of two imports in place of one.
_LOGS = {"history", "imports", "arrivals", "versions"}
# A killed run may or may not leave one.
_CACHES = {"digests"}
# They are saved before the edit that needs them, so a killed job may leave more, but never fewer.
_SAVED_AHEAD = {"translations", "embeddings"}
_ANALYSTS_TABLES = ("entries", "citations", "keywords", "article_texts", "edits", "changes")


def _contents(path):
    """As hashes, since a job keeps that of each of its steps."""
    by_row = {*_ANALYSTS_TABLES, *_SAVED_AHEAD}
    return {
        table: set(map(hash, rows)) if table in by_row else sum(map(hash, rows))
        for table, rows in contents(path).items()
    }


def _truth(workspace):
    return workspace.timeline(workspace.timelines("spill")[-1].id)


def _edits(n):
    text = f"The harbour reopened on 3 May 2024, for the {n}th time."
    return [
        lambda w: w.set_status(_truth(w).entries[n], Status.DISPUTED),
        lambda w: w.edit_entry(_truth(w).entries[n + 1], text=text, note=f"Note {n}"),
        lambda w: w.add_entries(_truth(w).id, [Entry(date(2024, 5, n + 1), text, "en")]),
        lambda w: w.correct_articles([n + 1], Correction(title=f"Title {n}", text=text)),
        Workspace.undo,
        Workspace.redo,
        lambda w: w.merge_entries(_truth(w).entries[:2]),
        lambda w: w.add_keywords([Keyword(f"word{n}", "en")], "spill"),
        lambda w: w.move_articles([n + 5, n + 6], out_of="spill", into=f"Topic {n}"),
    ]


def _draft(workspace, name=""):
    headers = workspace.timelines("spill")
    return workspace.timeline(next(h.id for h in headers if (h.kind, h.name) == ("draft", name)))


def _judge_news(workspace, status):
    news = next(news for news in workspace.news("spill") if news.timeline.kind == "draft")
    item = next(item for item in news.items if item.status == Status.PROPOSED)
    workspace.judge_news(news, item, status)


def _follow_ups():
    about = RunSettings("en", about="Sarvela", dates=3, translator="none")
    return [
        lambda w: _judge_news(w, Status.ACCEPTED),
        lambda w: w.tag_entries(_draft(w).entries[:2], ["oil"]),
        lambda w: w.set_summary(_draft(w), "A tanker ran aground.\nThe coast was cleaned."),
        lambda w: w.keep_briefing(w.brief(BriefingSettings("en"), "spill")),
        lambda w: w.draft(about, "spill", name="Port"),
        lambda w: w.copy_entries(_draft(w).entries[:2], _draft(w, "Port").id),
        lambda w: w.rename_timeline(_draft(w, "Port").id, "The port"),
        lambda w: w.make_topics(w.stories("spill")),
        Workspace.undo,
    ]


def _articles(path, seed):
    chance, real = random.Random(seed), sample_records()
    made = [
        {**one, "text": " ".join(r["text"] for r in chance.sample(same, 2))}
        for one in real
        if len(same := [r for r in real if r["lang"] == one["lang"]]) > 1
    ]
    return json_lines(path, made + real[:8])


class Job:
    """Steps that are each all or nothing, or else one step that is run again to finish it."""

    def __init__(self, name, start, steps, folder):
        self.name, self.start, self.steps = name, start, steps
        self.path = folder / name / "p.tlsdesk"
        self.states = [_contents(self._fresh())]
        self.run(lambda: self.states.append(_contents(self.path)))

        self._fresh()
        statements = count()
        with _tracing(lambda _: (open_and_close(self.path), next(statements))):
            self.seconds = timed(self.run, lambda: None)[1]
        self.statements = next(statements)

    def _fresh(self):
        shutil.rmtree(self.path.parent, ignore_errors=True)
        self.path.parent.mkdir()
        return shutil.copy(self.start, self.path)

    def run(self, acknowledge, first=0):
        with Workspace(self.path) as workspace:
            for step in self.steps[first:]:
                step(workspace)
                acknowledge()

    def kill(self, chance, with_workers):
        """The faults found afterwards. A job that ends before its moment is tried again."""
        while True:
            self._fresh()
            by_statement = with_workers or chance.random() < 0.5
            statement = chance.randrange(self.statements) if by_statement else 0
            delay = chance.uniform(0, 0.002 if by_statement else self.seconds)
            reading, writing = os.pipe()
            if (victim := os.fork()) == 0:
                self._be_killed(statement, delay, writing, with_workers)
            os.close(writing)
            status = self._visit_until_it_ends(victim)
            had_workers, outlived = bool(_session(victim)), _outlive(victim)
            with os.fdopen(reading, "rb") as acknowledged:
                done = len(acknowledged.read())
            if status:
                found = self._faults(done) if status == -signal.SIGKILL else ["the job failed"]
                return found + ["a worker outlived it"] * outlived, had_workers

    def _visit_until_it_ends(self, victim):
        while not (ended := os.waitpid(victim, os.WNOHANG))[0]:
            with suppress(TlsdeskError):  # Damage is for the checks to find.
                stored_version(self.path)
            time.sleep(0.01)
        return os.waitstatus_to_exitcode(ended[1])

    def _be_killed(self, statement, delay, acknowledgements, with_workers):
        try:
            os.setsid()
            os.dup2(os.open(self.path.with_name("said"), os.O_WRONLY | os.O_CREAT), 2)
            sys.setswitchinterval(0.0001)
            killer = threading.Timer(delay, os.kill, (os.getpid(), signal.SIGKILL))
            seen = count()
            if with_workers:
                Processes.submit = _SUBMIT

            def before_statement(_):
                open_and_close(self.path)
                if next(seen) == statement:
                    killer.start()

            with _tracing(before_statement):
                self.run(lambda: os.write(acknowledgements, b"."))
            os._exit(0)
        finally:
            print(traceback.format_exc(), flush=True)
            os._exit(1)

    def _faults(self, done):
        Workspace(self.path).close()
        found, held = faults(self.path), _contents(self.path)
        if len(self.steps) > 1:
            # The step after the last acknowledged one may have been saved too.
            reached = [n for n in range(done, len(self.states))[:2] if self._is_state(held, n)]
            found += [] if reached else ["an acknowledged edit is lost, or half of one is saved"]
            done = max(reached, default=done)
        elif self.name == "migration":
            found += self._backup_faults()
        # A merge changes some of them, all at once.
        elif not any(all(s[t] <= held[t] for t in _ANALYSTS_TABLES) for s in self.states):
            found.append("an earlier edit is lost")
        self.run(lambda: None, done)
        if not self._is_state(_contents(self.path), -1):
            found.append("finished, it differs from a job that was left alone")
        if list(self.path.parent.glob("*.tlsdesk-*")):
            found.append("closed, it is not one file")
        return found + faults(self.path)

    def _is_state(self, held, number):
        wanted = self.states[number]
        return all(
            held[table] >= wanted[table] if table in _SAVED_AHEAD else held[table] == wanted[table]
            for table in wanted.keys() - _LOGS - _CACHES
        )

    def _backup_faults(self):
        backups = list(self.path.parent.glob("*/*.tlsdesk"))
        is_kept = backups and all(_contents(backup) == self.states[0] for backup in backups)
        return [] if is_kept else ["no whole backup of the older file"]


def _tracing(callback):
    connect = sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        # Not FTS5's own statements, whose number depends on what is cached.
        connection.set_trace_callback(lambda sql: sql.startswith("--") or callback(sql))
        return connection

    return patch("sqlite3.connect", traced)


def _session(leader):
    """The live processes that it started."""
    found = []
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, _, session, *_ = (path / "stat").read_text().rpartition(")")[2].split()
            found += [int(path.name)] * (int(session) == leader and state != "Z")
    return found


def _outlive(leader):
    deadline = time.monotonic() + _WORKERS_END_WITHIN_SECONDS
    while (left := _session(leader)) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in left:
        os.kill(process, signal.SIGKILL)
    return bool(left)


def jobs(folder, data):
    ours, theirs = folder / "ours.tlsdesk", folder / "theirs.tlsdesk"
    with Workspace(ours, create=True) as workspace:
        workspace.import_paths([SAMPLE_FOLDER], topic="spill")
        if data:
            workspace.import_paths(
                [write_corpus(data, folder / "large.jsonl", _LARGE)], topic="large"
            )
        for edit in _edits(0):
            edit(workspace)
    with Workspace(shutil.copy(ours, theirs)) as workspace:
        workspace.import_paths([_articles(folder / "theirs.jsonl", 1)], topic="spill")
        workspace.edit_entry(_truth(workspace).entries[3], text="Theirs")
        workspace.star_articles([20, 21])
    more = _articles(folder / "more.jsonl", 2)
    with Workspace(drafted := shutil.copy(ours, folder / "drafted.tlsdesk")) as workspace:
        workspace.draft(RunSettings("en", dates=5, translator="none"), "spill")
        workspace.import_paths([more], topic="spill")
        workspace.update_names("spill")
    topic = "large" if data else "spill"
    drafts = [
        lambda w, lang=lang: w.draft(RunSettings(lang, dates=5, translator="none"), topic)
        for lang in ("en", "fr", "en")
    ]
    return [
        Job("import", ours, [lambda w: w.import_paths([more, SAMPLE_FOLDER], topic="new")], folder),
        Job("run", ours, drafts, folder),
        Job("edit", ours, [*_edits(1), *_edits(2)], folder),
        Job("follow-up", drafted, _follow_ups(), folder),
        Job("merge", ours, [lambda w: w.import_paths([theirs])], folder),
        Job("migration", FORMAT_1, [Workspace.retag], folder),
    ]


@contextmanager
def _sabotaged():
    """Each statement is saved by itself, and an upgrade makes no backup."""

    def transaction(project):
        project._db.conn.isolation_level = None
        project.write("PRAGMA synchronous = OFF")
        return closing(project._db.conn.cursor())

    with (
        patch.object(Project, "transaction", transaction),
        patch("tlsdesk.store.file.project.back_up_unchecked", return_value=None),
    ):
        yield


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sabotage", action="store_true", help="to see that the checks can fail")
    parser.add_argument("--without-locks", action="store_true", help="likewise")
    parser.add_argument("--large", type=Path, help=f"add {_LARGE:,} articles, from these corpora")
    options = parser.parse_args()
    chance, failures = random.Random(options.seed), 0
    Processes.submit = submit_here
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("tlsdesk.analysis.batches._BATCH_ITEMS", _BATCH_ITEMS),
        patch("tlsdesk.workspace.timelines.sources.FEWEST_ARTICLES", 0),
        patch("tlsdesk.store.file.connections.ARE_NEEDED", not options.without_locks),
    ):
        all_jobs = jobs(Path(folder), options.large)
        print_row("Job", "Kills", "With child processes", "Failed", "Faults")
        for job in all_jobs:
            kills, found, failed, with_children = options.kills // len(all_jobs), Counter(), 0, 0
            for number in range(1, kills + 1):
                with _sabotaged() if options.sabotage else nullcontext():
                    try:
                        each, had_workers = job.kill(chance, number % WITH_WORKERS_EVERY == 0)
                    except Exception as error:
                        each, had_workers = [repr(error)], False
                found.update(set(each))
                failed += bool(each)
                with_children += had_workers
            print_row(job.name, kills, with_children, failed, dict(found) or "none")
            failures += failed
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
