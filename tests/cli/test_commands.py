import json
import re
from pathlib import Path

import pytest

from tests.corpora import ENGLISH, FRENCH, json_lines, sample_as_folders, write
from tests.export.test_export import pdf_text
from tlsdesk.cli import commands
from tlsdesk.cli.main import run_command, window_request
from tlsdesk.workspace.projects import SAMPLE_FOLDER


@pytest.fixture
def tlsdesk(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return run_command([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def imported(tlsdesk, tmp_path):
    assert tlsdesk("import", "p.tlsdesk", sample_as_folders(tmp_path / "in")) == (
        0,
        "40 articles added\n",
        "",
    )


def test_from_import_to_pdf(tlsdesk, imported):
    _, found, _ = tlsdesk("articles", "p.tlsdesk", "--search", "brannet", "--json")
    articles = [json.loads(line) for line in found.splitlines()]
    assert len(articles) == 4
    assert list(articles[0]) == [
        "id",
        "title",
        "published",
        "lang",
        "url",
        "outlet",
        "text",
        "snippet",
    ]

    period = ("--from", "1 April 2024", "--to", "2024-05-31")
    assert (
        tlsdesk("run", "p.tlsdesk", "--target", "en", *period, "--dates", 4, "--out", "a.txt")[0]
        == 0
    )
    assert len(re.findall(r"^2024-0[45]-\d\d$", Path("a.txt").read_text(), re.MULTILINE)) == 4
    assert "\tdraft\ten\t4 dates\t" in tlsdesk("timelines", "p.tlsdesk")[1]
    assert tlsdesk("export", "p.tlsdesk", "--out", "a.pdf", "--out", "b.txt") == (0, "", "")
    assert Path("b.txt").read_text() == Path("a.txt").read_text()
    assert "April 2024" in pdf_text("a.pdf")
    assert tlsdesk("export", "p.tlsdesk", "--article", 1, "--out", "a.tml")[0] == 0
    assert "<TIMEX3" in Path("a.tml").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("import new.tlsdesk missing", "no such file"),
        ("articles new.tlsdesk", "no such project"),
        ("articles p.tlsdesk --topic x", "choose from spill"),
        ("run p.tlsdesk --target en --from soon", "not a whole date"),
        ("run p.tlsdesk --target en --out a.xyz", "must end in"),
        ("export p.tlsdesk --out a.pdf", "no timeline"),
        ("export p.tlsdesk --article 1 --out p.tlsdesk", "is a project"),
        ("imprt", "No such command"),
    ],
)
def test_bad_input_gives_one_line_and_changes_nothing(tlsdesk, imported, arguments, cause):
    status, out, error = tlsdesk(*arguments.split())
    assert (bool(status), out, error.count("\n")) == (True, "", 1)
    assert cause in error
    assert not Path("new.tlsdesk").exists()
    assert tlsdesk("timelines", "p.tlsdesk") == (0, "", "")


def test_a_partly_bad_import_says_so_in_its_status(tlsdesk, tmp_path):
    write(tmp_path, {"a.jsonl": '{"text": "The port closed."}\nnonsense'})
    status, out, error = tlsdesk("import", "p.tlsdesk", "a.jsonl")
    assert (status, out) == (1, "1 article added, 1 of them undated, 1 failed\n")
    assert error.startswith("failed a.jsonl, line 2: not valid JSON")


def test_tag_gives_offsets_into_the_text_as_given(tlsdesk, tmp_path):
    record = {"id": 7, "lang": "es", "published": "2011-02-18", "text": " \r\nMurió ayer."}
    status, out, _ = tlsdesk("tag", json_lines(tmp_path / "a.jsonl", [record]))
    [timex] = json.loads(out)["timexes"]
    assert (status, json.loads(out)["id"], timex["type"], timex["value"]) == (
        0,
        7,
        "DATE",
        "2011-02-17",
    )
    assert record["text"][timex["start"] : timex["end"]] == "ayer"
    assert json.loads(out)["sentences"] == [[3, 14]]


def test_a_lone_project_opens_the_window():
    assert window_request([]) == (None,)
    assert window_request(["a.tlsdesk"]) == (Path("a.tlsdesk"),)
    assert window_request(["--help"]) is window_request(["import"]) is None


def test_the_manual_names_every_command_and_option():
    pages = (Path(__file__).parents[2] / "docs").glob("*.md")
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)

    def names(command, path):
        yield path
        for option in command.params:
            yield from (name for name in option.opts + option.secondary_opts if name[0] == "-")
        for name, inner in getattr(command, "commands", {}).items():
            yield from names(inner, f"{path} {name}")

    assert [name for name in names(commands.tlsdesk, "tlsdesk") if name not in manual] == []


def test_models_glossary_and_translation(tlsdesk, argos_file, tmp_path):
    tlsdesk("import", "p.tlsdesk", json_lines(tmp_path / "a.jsonl", [{"text": FRENCH}]))
    assert tlsdesk("models", "install", argos_file)[1].startswith("translate-fr_en\tArgos package")
    assert "fr\ten\tdirect\tArgos fr → en\n" in tlsdesk("models", "pairs", "p.tlsdesk", "en")[1]
    assert (
        tlsdesk("glossary", "p.tlsdesk", "--set", "gale=storm, squall")[1]
        == "gale\tall\tstorm, squall\n"
    )
    translated = tlsdesk("translate", "p.tlsdesk", "--article", 1, "--target", "en")
    assert translated[1:] == (
        ENGLISH.replace("storm", "gale") + "\n",
        "Machine translation by Argos fr → en\n",
    )
    assert tlsdesk("articles", "p.tlsdesk", "--meaning", "harbour shut by storm")[1].startswith(
        "1\t"
    )
    assert tlsdesk("models", "pack", "--out", "a.tlsmodels")[0] == 0
    assert tlsdesk("models", "remove", "translate-fr_en")[0] == 0
    assert "translate-fr_en" not in tlsdesk("models", "list")[1]


def test_methods_evaluate_compare_and_stats(tlsdesk):
    tlsdesk("import", "p.tlsdesk", SAMPLE_FOLDER)
    names = json.loads(tlsdesk("methods", "--json")[1])
    assert {"strategies", "date_rankers", "summarizers", "encoders"} <= names.keys()
    tlsdesk(
        "run",
        "p.tlsdesk",
        "--target",
        "en",
        "--dates",
        7,
        "--summarizer",
        "lsa",
        "--out",
        "a.txt",
        "--out",
        "a.json",
    )
    truth = SAMPLE_FOLDER / "timelines.jsonl"
    scores, again = (
        tlsdesk("evaluate", name, truth, "--lang", "en", "--json")[1]
        for name in ("a.txt", "a.json")
    )
    assert scores == again
    assert json.loads(scores)["date_precision"] == 2 * json.loads(scores)["date_recall"] > 0

    status, table, _ = tlsdesk(
        "compare",
        "p.tlsdesk",
        "--strategy",
        "single",
        "--date-ranker",
        "all",
        "--summarizer",
        "lsa,lexrank",
    )
    assert (status, len(table.splitlines())) == (0, 1 + 2 * len(names["date_rankers"]))
    assert tlsdesk("method", "p.tlsdesk", "--summarizer", "lsa")[1] == "summarizer lsa\n"
    assert "\tall\t40\t" in tlsdesk("stats", "p.tlsdesk")[1]
    assert tlsdesk("learn", "p.tlsdesk")[1].startswith("Days: ")


def test_brief_takes_files_and_leaves_no_project(tlsdesk, tmp_path):
    folder = sample_as_folders(tmp_path / "in") / "fr"
    status, summary, sources = tlsdesk("brief", folder, "--lang", "fr", "--words", 80)
    assert (status, 60 < len(summary.split()) <= 80, "[1] " in sources) == (0, True, True)
    assert [path.name for path in tmp_path.iterdir()] == ["in"]
