"""Whatever goes wrong under a command, it says why in one line and loses nothing."""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from tests.corpora import FRENCH, SPANISH, json_lines, many_articles, write
from tests.store.mishaps import (
    PYTHON,
    another_writer,
    files_beside,
    full_disk,
    overwrite_table,
    python_as_any_user,
)
from tests.store.soundness import contents, faults
from tests.store.test_formats import copy_of_format
from tlsdesk.domain.models import ModelKind
from tlsdesk.engines.models.folder import write_manifest
from tlsdesk.system.processes import run_in_process
from tlsdesk.workspace import Method, RunSettings, TlsdeskError, Workspace


def test_killed_at_random_moments_it_loses_nothing():
    command = [sys.executable, "-m", "tests.benchmarks.crashes", "--kills", "12"]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, capture_output=True, text=True, check=False, cwd=root)
    assert (done.returncode, done.stdout.count("| 0 | none |")) == (0, 6), done.stdout + done.stderr


def test_a_full_disk(project, tlsdesk, tmp_path):
    more, before = many_articles(tmp_path / "more.jsonl", 20), contents(project)
    with full_disk():
        for command in (
            ("import", project, more),
            ("run", project, "--target", "en", "--sources", "en"),
        ):
            status, _, said = tlsdesk(*command)
            assert (status, said.count("\n"), "full disk" in said) == (1, 1, True)
    changed = {table for table, rows in contents(project).items() if rows != before[table]}
    assert (changed - {"imports", "imported_paths"}, faults(project)) == (set(), [])
    assert tlsdesk("import", project, more)[1].startswith("20 articles added")
    assert files_beside(project) == []


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_project_can_be_read_and_is_left_as_it_was(project, tmp_path, locked):
    old, before = copy_of_format(1, project.parent), project.read_bytes()
    for path in (project, old) if locked == "file" else (project.parent,):
        path.chmod(0o555)
    script = """if True:
        import sys
        from tlsdesk.cli.main import run_command
        project, old, out = sys.argv[1:]
        commands = [["export", project, "--out", out], ["backup", project, "--out", f"{out}.b"]]
        commands += [["articles", project, "--make-topic", "All"], ["articles", old]]
        print([run_command(command) for command in commands])"""
    _, printed, said = python_as_any_user("-c", script, project, old, tmp_path / "out.txt")
    project.parent.chmod(0o755)
    assert printed.endswith("[0, 0, 1, 1]\n"), said
    assert f"{project} is read-only" in said
    assert f"{old} must be upgraded, but is read-only" in said
    assert (project.read_bytes(), files_beside(project)) == (before, [old.name])


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: overwrite_table(path, "article_texts"),
        lambda path: os.truncate(path, 50_000),
        lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"Sarvela", b"Sarv\xffla")),
        lambda path: path.write_bytes(
            path.read_bytes().replace(b"CREATE TABLE", b"CREA\xffE TABLE")
        ),
    ],
)
def test_a_damaged_project_is_named_as_such_and_not_touched(project, tlsdesk, damage):
    damage(project)
    before = project.read_bytes()
    status, _, said = tlsdesk("articles", project)
    assert (status, said.count("\n"), "is damaged" in said) == (1, 1, True)
    assert (project.read_bytes(), files_beside(project)) == (before, [])


def test_a_second_command_reads_at_once_and_waits_to_write(project, tlsdesk, monkeypatch):
    with another_writer(project, monkeypatch):
        assert len(tlsdesk("articles", project)[1].splitlines()) == 40
        assert "another window or command" in tlsdesk("articles", project, "--make-topic", "A")[2]
    assert tlsdesk("articles", project, "--make-topic", "A")[0] == 0


def test_a_project_can_be_made_by_several_at_once(tmp_path):
    together = threading.Barrier(3)

    def make(number):
        together.wait()
        Workspace(tmp_path / f"{number // 3}.tlsdesk", create=True).close()

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(make, range(90)))
    assert [faults(path) for path in tmp_path.iterdir()] == [[]] * 30


def test_two_imports_at_once_into_a_new_project_both_arrive(tmp_path):
    path, together = tmp_path / "p.tlsdesk", threading.Barrier(2)

    def bring(text):
        file = json_lines(tmp_path / f"{len(text)}.jsonl", [{"text": text}, {"text": "Shared."}])
        together.wait()
        with Workspace(path, create=True) as workspace:
            workspace.import_paths([file], topic="both")

    threads = [threading.Thread(target=bring, args=[text]) for text in (FRENCH, SPANISH * 2)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert (len(contents(path)["articles"]), faults(path)) == (3, [])


def test_a_dead_worker(project, tmp_path):
    def kill_a_worker(*_):
        for worker in multiprocessing.active_children()[:1]:
            os.kill(worker.pid, signal.SIGKILL)

    before = contents(project)
    with Workspace(project) as workspace, pytest.raises(TlsdeskError, match="worker process died"):
        workspace.import_paths([many_articles(tmp_path / "a.jsonl", 300)], progress=kill_a_worker)
    assert (before["entries"], faults(project)) == (contents(project)["entries"], [])
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_halfway_through_its_answer():
    """The pool would wait for the rest of it for ever."""
    script = """if True:
        import multiprocessing.connection as pipes, os
        def half(self, data):
            os.write(self._handle, len(data).to_bytes(4) + data[:9])
            os.kill(os.getpid(), 9)
        pipes.Connection._send_bytes = half"""
    deadline = time.monotonic() + 20

    def give_up():
        assert time.monotonic() < deadline

    with pytest.raises(TlsdeskError, match="worker process died"):
        run_in_process(exec, (script, {}), give_up)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_ended_command_takes_its_workers_with_it(project, tmp_path, ending):
    more = many_articles(tmp_path / "more.jsonl", 2000)
    command = [*PYTHON, "-m", "tlsdesk", "import", project, more]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        tasks = Path(f"/proc/{running.pid}/task/{running.pid}/children")
        while len(tasks.read_text().split()) < 3:  # Two keep track of resources.
            assert running.poll() is None
            time.sleep(0.02)
        running.send_signal(ending)
        said = running.communicate(timeout=60)[1]  # The pipe ends with the last of them.
    if ending != signal.SIGKILL:
        assert (running.returncode, files_beside(project)) == (130, []), said
        assert "tlsdesk: cancelled" in said
    assert faults(project) == []


def test_a_translator_removed_in_a_run_leaves_the_originals(project, argos_folder, models_folder):
    package = shutil.copytree(argos_folder / "translate-fr_en", models_folder / "translate-fr_en")
    settings = RunSettings("en", sources=("fr",), dates=3, translator="argos")
    with Workspace(project) as workspace:
        draft = workspace.draft(settings, before_translating=lambda _: shutil.rmtree(package))
    assert [entry.lang for entry in draft.entries] == ["fr"] * 3
    assert "translate-fr_en was removed while in use" in " ".join(draft.notices)


def test_word_vectors_removed_in_a_run(project, tlsdesk, tmp_path, models_folder):
    write(tmp_path, {"wiki.en.align.vec": "2 2\nthe 1 0\noil 0 1\n"})
    assert tlsdesk("models", "install", "wiki.en.align.vec")[0] == 0
    method, before = Method(summarizer="centroid", encoder="fasttext"), contents(project)
    with Workspace(project) as workspace, pytest.raises(TlsdeskError, match="was removed"):
        workspace.draft(
            RunSettings("en", sources=("en",), method=method),
            progress=lambda *_: shutil.rmtree(models_folder, ignore_errors=True),
        )
    assert contents(project) == before


def test_an_encoder_that_is_half_removed(project, tlsdesk, models_folder):
    folder = write(models_folder / "half", {"head.json": "{}"})
    write_manifest(folder, ModelKind.SBERT, "1", "")
    np.savez(folder / "dense.npz")
    method = ("--summarizer", "centroid", "--encoder", "half")
    status, _, said = tlsdesk("run", project, "--target", "en", "--sources", "en", *method)
    assert (status, "The encoder half was removed or is damaged" in said) == (1, True)
