import json
from pathlib import Path

import pytest

from tests.cli.test_commands import tlsdesk as tlsdesk
from tests.export.test_export import pdf_pages


def test_report_options_and_filters(tlsdesk, desk, draft):
    options = "--layout Overview --paper letter --title Oil --author Desk --handling Internal"
    command = ("export", desk.path, "--from", "2024-04-01", "--to", "30 April 2024")
    outs = ("--out", "a.pdf", "--out", "a.json")
    assert tlsdesk(*command, *options.split(), *outs) == (
        0,
        "",
        "a.json: --handling does not apply to JSON\na.json: --layout does not apply to JSON\n",
    )
    april = [str(entry.day) for entry in draft.entries if entry.day.month == 4]
    assert [entry["date"] for entry in json.loads(Path("a.json").read_bytes())["entries"]] == april
    [page] = pdf_pages("a.pdf")
    assert all(part in page for part in ("Oil", "Desk", "Internal", f"{len(april)} of 14"))
    assert tlsdesk("export", desk.path, "--format", "timelinejs", "--out", "b.json")[0] == 0
    assert "events" in json.loads(Path("b.json").read_bytes())
    said = "43 articles written to c.jsonl\n"
    assert tlsdesk("export", desk.path, "--corpus", "--out", "c.jsonl") == (0, "", said)


def test_a_topic_exports_only_what_is_its_own(tlsdesk, desk, draft):
    truth_id, _ = desk.adopt_draft(draft.id)
    desk.create_topic("other", [1])
    desk.create_ground_truth("en", "other")
    for asked in (
        f"export --timeline {draft.id}",
        "export --article 2",
        f"truth export --timeline {truth_id}",
    ):
        command = (*asked.split(), desk.path, "--out", "a.txt", "--topic")
        status, _, errors = tlsdesk(*command, "other")
        assert (status, " no " in errors, Path("a.txt").exists()) == (1, True, False)
        assert tlsdesk(*command, "Spill")[0] == 0
        Path("a.txt").unlink()


def test_ground_truth_in_and_out(tlsdesk):
    Path("libia.csv").write_text("Fecha;Texto;Quién\n01/03/2011;Uno;ONU\n", encoding="utf-8")
    command = ("truth", "import", "p.tlsdesk", "libia.csv", "--lang", "Spanish")
    assert "3 January 2011 or Tuesday 1 March 2011" in tlsdesk(*command)[2]
    assert not Path("p.tlsdesk").exists()
    assert tlsdesk(*command, "--day-first") == (
        0,
        "1\tlibia\tground truth\tes\t1 date\n",
        "libia.csv: 1 column left out: 'Quién'\n",
    )
    assert tlsdesk("truth", "export", "p.tlsdesk", "--lang", "es", "--out", "a.txt") == (0, "", "")
    assert Path("a.txt").read_text() == f"2011-03-01\nUno\n{'-' * 32}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("export P --out a.txt --out b.xyz", "must end in"),
        ("export P --status disputed --out a.txt", "No entry has"),
        ("export P --status sure --out a.txt", "'sure' is no status"),
        ("export P --corpus --out a.txt", "to a .jsonl file, or to a folder"),
        ("truth export P --lang fr --out a.txt", "no ground truth in French"),
        ("truth import P a.txt --lang en", "no such file"),
    ],
)
def test_bad_input_gives_one_line(tlsdesk, desk, arguments, cause):
    status, output, errors = tlsdesk(*(desk.path if a == "P" else a for a in arguments.split()))
    assert (status, output, errors.count("\n")) == (1, "", 1)
    assert cause in errors
    assert not Path("a.txt").exists()
