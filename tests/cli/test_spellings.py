import os
import shlex
import subprocess
import sys
from datetime import date
from pathlib import Path

import click
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk import __version__
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.main import run_command, window_request
from tlsdesk.cli.terminal import show_progress, warn


def parsed(words):
    command = tlsdesk
    while isinstance(command, click.Group):
        command, words = command.commands[words[0]], words[1:]
    parent = click.Context(tlsdesk, **tlsdesk.context_settings)
    return command.make_context("tlsdesk", words, parent).params


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("collect p --feed a b --url c --feed=d", {"feed": ("a", "b", "d"), "url": ("c",)}),
        ("collect --urls - b --plan p", {"urls": ("-", "b"), "plan": True, "project": Path("p")}),
        ("collect p --keywords es=a,-b --keywords c", {"keywords": ("es=a,-b", "c")}),
        ("brief --lang en --articles 1 2 -- -p", {"articles": (1, 2), "paths": (Path("-p"),)}),
        ("keywords p", {"suggest": None, "propose": None, "set": None}),
        ("keywords p --suggest", {"suggest": 10}),
        ("keywords p --suggest --json", {"suggest": 10, "as_json": True}),
        ("keywords p --suggest 3 --source truth", {"suggest": 3, "source": "truth"}),
        ("keywords p --propose --lang fr", {"propose": "", "lang": "fr"}),
        ("keywords p --propose es,it", {"propose": "es,it"}),
        ("keywords p --set=-football,Libya", {"set": "-football,Libya"}),
        ("keywords p '--set=-match report'", {"set": "-match report"}),
        ("keywords p --set ''", {"set": ""}),
        ("articles p --search '-football oil'", {"search": "-football oil"}),
        ("articles p --flag starred --flag undated", {"flag": ("starred", "undated")}),
        ("topics p --rename Old New", {"rename": ("Old", "New")}),
        ("run p --target es --out a.pdf --out b.md", {"out": (Path("a.pdf"), Path("b.md"))}),
        ("run --target=es --from '1 April 2024' p", {"start": date(2024, 4, 1), "end": None}),
        ("run p --target es --threshold -0.5", {"threshold": -0.5, "date_ranker": None}),
        ("export p --out a --layout Overview", {"layout": "overview", "briefing": False}),
        ("truth export p --out a --no-briefing", {"briefing": False, "paper": "a4"}),
        ("import p a --topic T b", {"paths": (Path("a"), Path("b")), "day_first": None}),
        ("import p ~ * --day-first", {"paths": (Path("~"), Path("*")), "day_first": True}),
        ("truth import p a --month-first", {"day_first": False}),
        ("offline", {"state": None}),
        ("offline on", {"state": "on"}),
        ("models pack --out a", {"names": ()}),
    ],
)
def test_what_a_spelling_means(line, meant):
    assert parsed(shlex.split(line)).items() >= meant.items()


@given(st.lists(st.text().filter(lambda text: text[:1] != "-"), min_size=1, max_size=4))
def test_values_arrive_as_typed(values):
    read = parsed(["collect", "p", "--url", *values, f"--topic=-{values[0]}"])
    assert (read["url"], read["topic"]) == (tuple(values), f"-{values[0]}")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("collect p --topic --plan", "tlsdesk collect: --topic needs T"),
        ("collect p --feed --plan", "tlsdesk collect: --feed needs URL..."),
        ("topics p --rename a --json", "tlsdesk topics: --rename needs OLD NEW"),
        ("collect p --plan --resume", "--plan cannot be used with --resume"),
        ("keywords p --set=a --suggest", "--set cannot be used with --suggest"),
        ("import p a --month-first --day-first", "--day-first cannot be used with --month-first"),
        ("truth export p", "tlsdesk truth export: Missing option '--out'"),
        ("backup p --list=x", "tlsdesk backup: "),
        ("offline maybe", "'maybe'"),
        ("models", "tlsdesk models: Missing command"),
    ],
)
def test_a_faulty_line_gives_one_line_and_status_2(line, said, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, (out, error) = run_command(line.split()), capsys.readouterr()
    assert (status, out, error.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert said in error


def test_version_and_help(capsys):
    assert (run_command(["--version"]), *capsys.readouterr()) == (0, f"tlsdesk {__version__}\n", "")
    for line in ("-h", "--help", "run -h", "truth import --help"):
        assert run_command(line.split()) == 0
        assert capsys.readouterr().out.startswith(f"Usage: tlsdesk {line.partition('-')[0]}")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("tlsdesk tr", "plain,translate plain,truth"),
        ("tlsdesk export p --from soon --la", "plain,--layout"),
        ("tlsdesk export p --layout o", "plain,overview"),
        ("tlsdesk run li", "file,li"),
    ],
)
def test_the_shell_is_offered_completions(line, offered, monkeypatch, capsys):
    monkeypatch.setenv("_TLSDESK_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", line)
    monkeypatch.setenv("COMP_CWORD", str(line.count(" ")))
    assert (window_request([]), run_command([])) == (None, 0)
    assert capsys.readouterr().out.split() == offered.split()


def test_a_terminal_gets_a_bar_that_fits_and_is_wiped(monkeypatch):
    termios = pytest.importorskip("termios")
    screen, device = os.openpty()
    termios.tcsetwinsize(device, (24, 40))
    with os.fdopen(screen, "rb") as shown, os.fdopen(device, "w", encoding="utf-8") as terminal:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stderr", terminal)
            for step in [("Opening", 0, 0), ("Opening", 0, 0), ("Reading the corpus", 1, 4)]:
                show_progress(*step)
            warn("skipped")
        lines = shown.readline().decode().split("\r\x1b[K")
    assert lines == ["", "Opening…", "[######------------------]  25% Reading", "skipped\r\n"]


def test_a_closed_pipe_ends_a_command_quietly(sample):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "tlsdesk", "articles", sample.path, "--json"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
