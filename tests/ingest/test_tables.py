import csv
import io
import json
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import ENGLISH, FRENCH
from tests.ingest.samples import imported, workbook
from tlsdesk.ingest.parsers.tables import read_sheets
from tlsdesk.text.decoding import tidy

EXPECTED = [
    ("Port; closed", date(2024, 3, 18), "Island Post", f'{ENGLISH}\n"Yes", he said.'),
    ("Le port fermé", date(2024, 4, 1), "L'Île", FRENCH),
]
NAMES = ["title", "date", "source", "text"]
RECORDS = [dict(zip(NAMES, map(str, row), strict=True)) for row in EXPECTED]


def separated(rows, separator=",", quoting=csv.QUOTE_MINIMAL):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, quoting=quoting).writerows(rows)
    return buffer.getvalue()


def dated(*spellings):
    return [(row[0], day, *row[2:]) for row, day in zip(EXPECTED, spellings, strict=True)]


TABLES = {
    "clean.csv": separated([NAMES, *EXPECTED]),
    "french.csv": separated(
        [["Revue de presse, mars"], [], ["Titre", "Date de publication", "Média", "Texte"], [],
         *dated("18/03/2024", "01/04/2024"), [""] * 4], ";"
    ).encode("cp1252"),
    "stated.csv": "\ufeffsep=|\r\n" + separated([NAMES, *dated("3/18/24 9:00", "4/1/24")], "|"),
    "unicode.txt": separated([NAMES, *dated("18 mars 2024", "April 1, 2024")], "\t")
        .encode("utf-16"),
    "joined.tsv": separated([NAMES, dated(45369, "")[0], NAMES, EXPECTED[1]], "\t"),
    "parts.csv": separated(
        [["Año", "Mes", "Día", "TÍTULO", "Medio", "Texto"],
         *((d.year, d.month, d.day, t, o, x) for t, d, o, x in EXPECTED)]
    ),
    "book.xlsx": workbook(
        Notes=[["Collected in April"]],
        Data=[["Title"], [], NAMES, *dated(datetime(2024, 3, 18, 9), date(2024, 4, 1))],
    ),
    "list.json": json.dumps(RECORDS, indent=1),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
    "laid-out.jsonl": json.dumps(RECORDS, indent=1),
    "service.json": json.dumps(
        {"description": "A feed", "items": [r | {"source": {"name": r["source"]}} for r in RECORDS]}
    ),
    "pandas.json": json.dumps({n: {i: r[n] for i, r in enumerate(RECORDS)} for n in NAMES}),
}  # fmt: skip


def facts(found):
    return [(a.title, a.published, a.outlet, a.text) for a in found.values()]


@pytest.mark.parametrize("name", TABLES)
def test_however_a_table_was_saved(workspace, tmp_path, name):
    report, found = imported(workspace, tmp_path, {name: TABLES[name]})
    assert (facts(found), report.failed) == (EXPECTED, [])


def test_an_ambiguous_table_waits_for_an_answer_which_a_clear_one_ignores(workspace, tmp_path):
    files = {
        "a.csv": "date,text\n01/01/2024,One\n01/04/2024,Two\n",
        "b.csv": "date,text\n18/03/2024,Three\n01/05/2024,Four",
    }
    report, found = imported(workspace, tmp_path, files)
    [(file, example)] = report.questions
    assert (file, example) == ("in/a.csv", ("01/04/2024", date(2024, 4, 1), date(2024, 1, 4)))
    assert (report.added, len(report.failed)) == (2, 1)
    _, found = imported(workspace, tmp_path, files, day_first=False)
    days = {article.text: str(article.published)[5:] for article in found.values()}
    assert days == {"One": "01-01", "Two": "01-04", "Three": "03-18", "Four": "05-01"}


def test_columns_that_are_not_recognised_can_be_named(workspace, tmp_path):
    files = {"a.csv": separated([["Kop", "Dag", "Bron", "Verhaal"], *EXPECTED])}
    report, _ = imported(workspace, tmp_path, files)
    assert "among Kop, Dag, Bron, Verhaal" in report.failed[0].cause
    report, _ = imported(workspace, tmp_path, files, columns={"text": "Story"})
    assert "no column 'Story'" in report.failed[0].cause
    columns = {"title": 1, "published": "dag", "outlet": 3, "text": "Verhaal"}
    assert facts(imported(workspace, tmp_path, files, columns=columns)[1]) == EXPECTED


def test_a_value_is_not_taken_for_the_header(workspace, tmp_path):
    files = {"a.csv": "Soort,Verhaal\narticle,The port closed.\narticle,It opened.\n"}
    report, _ = imported(workspace, tmp_path, files)
    assert (report.added, "among Soort, Verhaal" in report.failed[0].cause) == (0, True)


def test_a_bad_row_costs_only_itself_and_an_open_quote_is_not_misread(workspace, tmp_path):
    files = {
        "a.csv": "date,text\n2024-02-30,One\n2024-03-01,Two, three\n\nn/a,Four\n2024-03-01,Five",
        "b.csv": 'date,text\n2024-03-01,"Six\n2024-03-02,Seven\n',
    }
    report, found = imported(workspace, tmp_path, files)
    assert (list(found), report.undated) == (["a.csv, row 5", "a.csv, row 6"], 1)
    assert [problem.source for problem in report.failed] == [
        "in/a.csv, row 2",
        "in/a.csv, row 3",
        "in/b.csv",
    ]


@given(
    st.lists(st.lists(st.text('ab é,;|\t"\n', max_size=12), min_size=3, max_size=3), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_cells_survive_any_separator(rows, separator, quoting):
    rows = [["date", "title", "text"], *([a, b, f"{c}."] for a, b, c in rows)]
    [sheet] = read_sheets(separated(rows, separator, quoting).encode("utf-8-sig"))
    assert sheet.rows == [list(map(tidy, row)) for row in rows]
