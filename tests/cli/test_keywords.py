import json

import pytest

from tlsdesk.cli.main import run_command


@pytest.fixture
def run(sample, capsys):
    def lines(command, *options, status=0):
        assert run_command([command, str(sample.path), *options]) == status
        out, errors = capsys.readouterr()
        return errors if status else out.splitlines()

    return lines


def test_keywords_are_set_suggested_proposed_and_accepted(run):
    assert run("keywords", "--set", "") == []
    assert run("keywords", "--lang", "English", "--set", "Brannet, oil")[0] == "en\tBrannet\t1"
    run("keywords", "--lang", "en", "--remove", "OIL")
    assert run("keywords", "--lang", "en", "--exclude", "zebra")[1] == "en\t-zebra\t0"
    assert "es\tBrannet\t2\tunreviewed" in run("keywords", "--propose", "es")
    accepted = json.loads(run("keywords", "--accept", "--lang", "es", "--json")[0])
    assert (accepted["phrase"], accepted["unreviewed"]) == ("Brannet", False)
    suggested = run("keywords", "--suggest", "2", "--source", "corpus")
    assert [line[:2] for line in suggested] == ["en", "en", "es", "es", "fr", "fr", "it", "it"]
    assert "no keyword 'gas'" in run("keywords", "--remove", "gas", status=1)


def test_articles_are_filtered_into_a_topic_that_is_renamed_and_deleted(run):
    period = ("--from", "2024-04-11", "--to", "28 May 2024")
    listed = run("articles", "--search", "brannet", "--lang", "es,fr", *period, "--reverse")
    days = [line.split("\t")[1] for line in listed]
    assert days == sorted(days, reverse=True)
    assert "2024-04-11" <= days[-1] <= days[0] <= "2024-05-28"
    run("articles", "--search", "brannet", "--lang", "es", "--make-topic", "Minister")
    assert run("topics", "--rename", "minister", "Radar")[0] == "Radar\t2\tes"
    assert run("keywords", "--topic", "radar") == ["all\tbrannet\t2"]
    run("topics", "--delete", "spill")
    assert len(run("articles", "--flag", "unfiled")) == 38
    assert run("topics", "--create", "Empty")[0] == "Empty\t0\t"
    assert "after its end" in run(
        "articles", "--from", "2025-01-01", "--to", "2024-01-01", status=1
    )
