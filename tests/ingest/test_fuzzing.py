"""A few seeded cases for each target of the fuzzer, and what its longer runs have found."""

import gzip
import json
import re

import pytest

from tests.benchmarks import fuzzing
from tests.corpora import ENGLISH
from tests.ingest.samples import imported
from tests.ingest.test_formats import warc
from tlsdesk.dates.pasted_text import read_chronology
from tlsdesk.ingest.parsers.tables import MAX_COLUMNS
from tlsdesk.ingest.web import url_lists


def few(cases, _):
    return cases < 25


@pytest.mark.parametrize("target", ["layouts", "truths", "urls", "dates", "pasted"])
def test_changed_input_is_read_or_refused(target):
    assert fuzzing.fuzz(target, 0, few) == (25, {})


def test_the_fuzzer_finds_a_reader_that_trusts_its_input(monkeypatch):
    monkeypatch.setattr(url_lists, "decode", bytes.decode)
    [found] = fuzzing.fuzz("urls", 0, lambda cases, _: cases < 200)[1]
    assert found.startswith("UnicodeDecodeError at url_lists.py")


def test_a_long_rule_inside_a_pasted_line():
    """It took quadratic time, so a relapse shows as a test that never ends."""
    line = f"19 March {'-' * 1_000_000}1"
    assert len(read_chronology(f"{line}\n2 May 2011: Talks.", "en", 2011, None).items) == 2


def test_absurdly_wide_tables_are_refused(workspace, tmp_path):
    files = {
        "a.csv": f"title,text{',' * MAX_COLUMNS}x\nA,B",
        "b.csv": f"year,month,day,text{',' * 16_000}x\n" + "2011,3,19,B\n" * 2000,
        "c.csv": f"title,text{',' * MAX_COLUMNS}\nA,{ENGLISH.replace(',', '')}",
        "d.json": json.dumps({n: {n: "A"} for n in ("text", "title", *map(str, range(9000)))}),
    }
    report, found = imported(workspace, tmp_path, files)
    assert [re.search("columns|cells", cause)[0] for _, cause in report.failed] == [
        "columns",
        "cells",
        "cells",
    ]
    assert list(found) == ["c.csv, row 2"]


def test_a_warc_record_of_the_wrong_length_is_reported_in_one_line(workspace, tmp_path, capfd):
    last = gzip.decompress(warc()).removesuffix(b"\r\n\r\n") + b"and more\r\n\r\n"
    report, _ = imported(workspace, tmp_path, {"a.warc": last})
    assert (report.added, capfd.readouterr().err) == (1, "")
    assert ["may be cut short" in cause for _, cause in report.failed] == [True]
