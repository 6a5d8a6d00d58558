import json

from tests.corpora import ENGLISH, write
from tlsdesk.cli.main import run_command


def test_a_table_is_previewed_corrected_and_given_back(tmp_path, capsys, monkeypatch):
    def tlsdesk(*arguments):
        return run_command(list(arguments)), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    table = f"Fecha;Verhaal\n01/04/2024;{ENGLISH}\n;Ferries run again (2 April 2024)\n"
    write(tmp_path, {"a.csv": table})
    command = ("import", "p.tlsdesk", "a.csv", "--column", "text=2")
    assert "1\tFecha\tpublished\t01/04/2024\n2\tVerhaal\ttext" in tlsdesk(*command, "--preview")[1]
    assert not (tmp_path / "p.tlsdesk").exists()
    status, _, error = tlsdesk(*command)
    assert (status, "--day-first or --month-first" in error) == (1, True)
    report = json.loads(tlsdesk(*command, "--month-first", "--json")[1])
    undated = {"id": 2, "source": "a.csv, row 3", "proposed": "2024-04-02"}
    assert (report["added"], report["undated"]) == (2, [undated])
    assert '"2024-01-04"' in tlsdesk("articles", "p.tlsdesk", "--json")[1]
    assert json.loads(tlsdesk("original", "p.tlsdesk", "2", "--out", "b.csv")[1])["name"] == "a.csv"
    assert (tmp_path / "b.csv").read_text() == table
