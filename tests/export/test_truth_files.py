import json
from collections import Counter
from dataclasses import replace
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.export.conftest import HOSTILE
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.exports import ReportOptions
from tlsdesk.domain.timeline.tables import guarded, unguarded
from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.store.caches import StoredTranslations
from tlsdesk.text.decoding import tidy
from tlsdesk.workspace import Entry, Status, Workspace

EVERYTHING = ReportOptions(notes=True, rejected=True, handling="Internal")


def imported(workspace, path, **options):
    [truth] = map(workspace.timeline, workspace.import_ground_truth(path, **options))
    return truth


def lines(truth):
    return [(entry.when.iso, entry.text) for entry in truth.entries]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.json"])
def test_a_round_trip_keeps_everything(desk, awkward, tmp_path, name):
    first, *rest = (replace(entry, importance=0.25) for entry in awkward.entries)
    lost = replace(first.citations[0], start=0, end=0, quote="Gone since.", lost=True)
    entries = (
        replace(first, text=HOSTILE, note="-two\nlines", citations=(lost, *first.citations[::2])),
        *rest[:-1],
        replace(rest[-1], edited=True, unreviewed=True, fault="changes a number"),
    )
    desk.export(replace(awkward, entries=entries), tmp_path / name, EVERYTHING)
    warnings = []
    assert imported(desk, tmp_path / name, warn=warnings.append).entries == entries
    assert warnings == []


@st.composite
def entry_dates(draw):
    precision = draw(st.sampled_from([Precision.DAY, Precision.MONTH, Precision.YEAR]))
    first = {Precision.MONTH: {"day": 1}, Precision.YEAR: {"day": 1, "month": 1}}.get(precision, {})
    days = draw(st.lists(st.dates(date(1000, 1, 1)), min_size=1, max_size=2))
    start, *until = sorted({day.replace(**first) for day in days})
    return EntryDate(start, precision, until[0] if until else None, draw(st.booleans()))


texts = st.text("ab é中ب'\"=+-@,;\t\n<>&_x0", min_size=1, max_size=12).map(tidy).filter(bool)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(entry_dates(), texts, texts, st.sampled_from(Status)), min_size=1))
def test_any_entries_survive_a_spreadsheet(tmp_path, rows):
    entries = [Entry(w.day, t, "en", note=n, status=s).dated(w) for w, t, n, s in rows]
    (tmp_path / "seed.txt").write_text("2011-03-19\nSeed.\n")
    with Workspace(None) as workspace:
        timeline = replace(imported(workspace, tmp_path / "seed.txt"), entries=tuple(entries))
        for name in ("a.csv", "a.xlsx"):
            workspace.export(timeline, tmp_path / name, EVERYTHING)
            again = imported(workspace, tmp_path / name).entries
            assert Counter(again) == Counter(entries)


@given(st.text("'=+-@a "))
def test_a_guard_comes_off_again(cell):
    assert not guarded(cell).startswith(tuple("=+-@"))
    assert unguarded(guarded(cell)) == cell


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.timelinejs.json"])
def test_simpler_formats_keep_dates_and_texts(desk, awkward, tmp_path, name):
    twice = replace(awkward.entries[3], text=HOSTILE)
    entries = [twice, *awkward.entries[3:]]
    if name.endswith(".json"):
        entries.append(
            twice.dated(EntryDate(date(2025, 1, 1), Precision.MONTH, date(2025, 4, 1), True))
        )
    timeline = replace(awkward, entries=tuple(entries))
    desk.export(timeline, tmp_path / name)
    assert lines(imported(desk, tmp_path / name, lang="en")) == lines(timeline)


def test_citations_follow_a_corpus_into_another_project(desk, draft, tmp_path):
    desk.export(draft, tmp_path / "a.csv")
    desk.export_corpus(tmp_path / "corpus.jsonl")
    with Workspace(None) as other:
        warnings = []
        truth = imported(other, tmp_path / "a.csv", topic="spill", warn=warnings.append)
        assert not any(entry.citations for entry in truth.entries)
        assert warnings == ["a.csv: 14 citations left out, since no article here holds the quote"]
        other.import_paths([tmp_path / "corpus.jsonl"])
        for old, new in zip(
            draft.entries, imported(other, tmp_path / "a.csv").entries, strict=True
        ):
            [cited] = new.citations
            assert other.article(cited.article_id).text[cited.start : cited.end] == cited.quote
            assert cited.quote == old.citations[0].quote


def test_a_month_stays_one_though_a_spreadsheet_makes_a_day_of_it(desk, draft, tmp_path):
    month = Entry(date(2024, 3, 1), "Booms are laid.", "en", precision=Precision.MONTH)
    entries, path = (month, replace(month, precision=Precision.DAY)), tmp_path / "a.csv"
    desk.export(replace(draft, entries=entries), path)
    path.write_bytes(path.read_bytes().replace(b'"2024-03"', b"1 March 2024"))
    assert Counter(imported(desk, path).entries) == Counter(entries)


AS_SAVED = {
    "semicolons.csv": "Libia\n\nFECHA;Acontecimiento\n01/03/2011;Uno\n;Dos\n\n19/03/2011;Tres\n",
    "american.csv": "Event,When\nUno,3/1/11\nDos,3/1/11\nTres,3/19/11\n",
    "no header.tsv": "1 de marzo de 2011\tUno\n2011-03-19\tTres\n2011-03-01 00:00\tDos\n",
    "excel text.txt": "Date\tText\n40603\tUno\n40603\tDos\n40621\tTres\n",
    "parts.csv": "Año,Mes,Día,Texto\n2011,marzo,1,Uno\n2011.0,3.0,1.0,Dos\n2011,03,19,Tres\n",
    "sections.csv": "Date,Text\nMarch 2011,\n2011-03-01,Uno\nDate,Text\n,Dos\n2011-03-19,Tres\n",
    "twice.txt": "Libia\n2011-03-01\nUno\n---\n19 March 2011:\nTres\n---\n2011.03.01\nDos\n",
    "list.json": '[["2011-03-19T00:00:00", ["Tres"]], ["2011-03-01", ["Uno", "Dos"]]]',
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_files_as_people_save_them(workspace, tmp_path, name):
    text = AS_SAVED[name]
    (tmp_path / name).write_text(text, encoding="utf-16" if "excel" in name else "utf-8")
    truth = imported(workspace, tmp_path / name, lang="es")
    assert lines(truth) == [("2011-03-01", "Uno"), ("2011-03-01", "Dos"), ("2011-03-19", "Tres")]


def test_the_spreadsheet_of_timelinejs(workspace, tmp_path):
    book = openpyxl.Workbook()
    names = (
        "Year,Month,Day,Time,End Year,End Month,End Day,End Time,Display Date,Headline,Text,Type"
    )
    for row in (
        names.split(","),
        [None] * 9 + ["Libya", "A timeline", "title"],
        [2011, 2, 15, None, 2011, 2, 17, None, None, "Protests", "In <b>Benghazi</b> &amp; Derna."],
        [2011, 10] + [None] * 6 + ["About October 2011", "Sirte falls"],
        [2012] + [None] * 9 + ["Elections."],
    ):
        book.active.append(row)
    book.create_sheet("Other").append(["Date", "Event", "Who"])
    book["Other"].append([datetime(2011, 3, 19), "Strikes begin.", "France"])
    book.create_sheet("Readme").append(["Do not edit"])
    book.save(tmp_path / "a.xlsx")
    warnings = []
    ids = workspace.import_ground_truth(tmp_path / "a.xlsx", "libya", "en", warn=warnings.append)
    first, second = map(workspace.timeline, ids)
    assert lines(first) == [
        ("2011-02-15/2011-02-17", "Protests. In Benghazi & Derna."),
        ("2011-10~", "Sirte falls"),
        ("2012", "Elections."),
    ]
    assert (second.name, lines(second)) == ("Other", [("2011-03-19", "Strikes begin.")])
    assert ["'Who'" in warnings[0], "'Readme'" in warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "Date,Text\n01/02/2011,A\n", "row 2: '01/02/2011' could be .* 2 January 2011 or"),
        ("a.csv", "Date,Text\n2011-01-01,A\n2011-02-30,B\n", "row 3: .* not a possible date"),
        ("a.csv", "Date,Text\nMar-11,A\n", "row 2: 'Mar-11' is not a date with its year"),
        ("a.csv", "Date,Text\n,A\n", "row 2: it has no date"),
        ("a.csv", "Date,Text\n2011-01-01,A, and B\n", "row 2 has too many cells"),
        ("a.csv", "Date,End,Text\n2012,2011,A\n", "ends on 2011, before it starts"),
        ("a.csv", "Name,Age\nAda,36\n", "needs a column named Date"),
        ("a.csv", "Date,Status,Note\n2011,accepted,A\n2012,accepted,\n", "one named Text"),
        ("a.csv", "Date,Text\n", "no dated entries"),
        ("a.xlsx", "PK\x03\x04 cut short", "XLSX"),
        ("a.json", json.dumps({"entries": [{"date": "2011-01-01"}]}), "not a timeline"),
        ("a.jsonl", '[["2011-01-01", ["A"]]]\n[3]\n', "line 2: expected a list"),
        ("a.txt", "Nothing dated.", "no dated entries"),
    ],
)
def test_a_bad_file_names_its_fault_and_adds_nothing(workspace, tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        workspace.import_ground_truth(tmp_path / name, lang="en")
    assert (workspace.timelines(), workspace.topics()) == ([], [])


def test_an_import_is_one_undoable_edit_and_is_not_repeated(desk, tmp_path):
    path, before = tmp_path / "a.csv", desk.timelines()
    path.write_text("Date,Text\n01/02/2011,The port of Sarvela closed because of the storm.\n")
    truth = imported(desk, path, day_first=False)
    assert (truth.topic, truth.lang, truth.entries[0].day) == ("spill", "en", date(2011, 1, 2))
    assert imported(desk, path, day_first=False).id == truth.id
    assert desk.undo() == "Import ground truth"
    assert desk.timelines() == before


def test_a_translated_ground_truth_shows_its_own_original_not_a_citation(desk, awkward, tmp_path):
    truth = replace(awkward, kind=TimelineKind.GROUND_TRUTH, entries=awkward.entries[2:3])
    StoredTranslations(desk._project).keep("argos 1.9", {"Mis en anglais.": "Put into English."})
    desk.export(truth, tmp_path / "a.md", ReportOptions(originals=True, briefing=False))
    written = (tmp_path / "a.md").read_text(encoding="utf-8")
    assert "Original: Mis en anglais." in written
    assert "**Translation** argos 1.9" in written
