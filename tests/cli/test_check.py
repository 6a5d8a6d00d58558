import json

import pytest

from tests.corpora import QUAY, json_lines, quay_records
from tlsdesk.cli.main import run_command

CHRONOLOGY = """18 March 2024: Police kill 52 protesters in Sarvela.
18 March 2024: Dorval signs the treaty.
6 May 2024: A volcano erupts.
"""


@pytest.fixture
def check(workspace, tmp_path, capsys):
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", quay_records())])
    (tmp_path / "lines.txt").write_text(CHRONOLOGY)

    def run(*options, file="lines.txt", status=0):
        line = ["check", str(workspace.path), str(tmp_path / file), "--lang", "en", *options]
        assert run_command(line) == status
        return capsys.readouterr()

    return run


def test_each_entry_gets_its_verdict_and_evidence_and_nothing_is_stored(workspace, check):
    history = workspace.history()
    out, errors = check("--json")
    killed, signed, erupted = map(json.loads, out.splitlines())
    assert errors == "1 supported, 0 possibly, 1 contradicted, 1 not found\n"
    assert (killed["date"], killed["verdict"]) == ("2024-03-18", "supported")
    cited = killed["evidence"][0]
    assert (
        workspace.article(cited["article_id"]).text[cited["start"] : cited["end"]] == QUAY["Star"]
    )
    assert killed["languages"]["fr"] == {"stance": "reported", "sources": 1}
    assert {row["value"] for row in killed["disagreement"]} == {"at least 46", "more than 50", "52"}
    assert (signed["reason"], signed["evidence"][0]["quote"]) == ("says the opposite", QUAY["Mail"])
    assert (erupted["verdict"], erupted["evidence"]) == ("not found", [])
    assert (workspace.timelines(), workspace.history()) == ([], history)


def test_the_plain_listing_and_a_missing_file(check):
    lines = check().out.splitlines()
    assert lines[0] == "2024-03-18\tsupported\tPolice kill 52 protesters in Sarvela."
    assert lines[1].endswith(f", en, 2024-03-19, Star\t{QUAY['Star']}")
    assert "\tThe closest sentence says the opposite." in lines
    assert "no such file" in check(file="none.txt", status=1).err
