import re
import subprocess
import sys
import tomllib
from datetime import date, datetime
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.workspace import (
    ArticleFilter,
    BriefingSettings,
    Correction,
    Entry,
    EntryDate,
    RunSettings,
    TlsdeskError,
)
from tlsdesk.workspace.web import NewsSearch

ROOT = Path(__file__).parents[2]
ROWS = {
    heading.strip("`†"): set(re.findall(r"`(\w+)`", names))
    for heading, names in re.findall(
        r"^\| (?!For |Module )(.+) \| (.+) \|$",
        (ROOT / "docs" / "python.md").read_text(encoding="utf-8"),
        re.MULTILINE,
    )
}
MODULES = {heading for heading in ROWS if heading.startswith("tlsdesk.")}
TAKING_A_DAY = [
    lambda day: RunSettings("en", start=day, end=date.max),
    lambda day: BriefingSettings("en", end=day),
    lambda day: ArticleFilter(start=date.min, end=day),
    lambda day: Correction(published=day),
    lambda day: NewsSearch(first=day),
    lambda day: Entry(day, "The port closed.", "en", until=day),
]


def test_the_page_lists_exactly_what_a_workspace_has(workspace):
    listed = set().union(*(ROWS[heading] for heading in ROWS.keys() - MODULES))
    assert listed == {name for name in dir(workspace) if not name.startswith("_")}


@pytest.mark.parametrize("name", sorted(MODULES))
def test_the_page_lists_exactly_what_a_module_exports(name):
    module = import_module(name)
    assert ROWS[name] == set(module.__all__) <= set(dir(module))


def test_the_page_lists_exactly_the_modules_that_may_be_imported():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    contracts = settings["tool"]["importlinter"]["contracts"]
    [contract] = [each for each in contracts if "docs/python.md" in each["name"]]
    allowed = {line.split(" -> ")[1] for line in contract["ignored_imports"]}
    assert {"tlsdesk.workspace", *allowed} == MODULES


def test_what_the_window_opens_with_loads_no_heavy_library():
    modules = "files, models, projects, scores, web"
    script = f"import sys; from tlsdesk.workspace import {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT).split()
    heavy = {"scipy", "sklearn", "dateparser", "httpx", "lxml", "ctranslate2", "typst", "openpyxl"}
    assert not {*heavy, "tlsdesk.ingest", "tlsdesk.export"} & set(loaded)


@given(st.sampled_from(TAKING_A_DAY), st.datetimes())
def test_a_day_may_be_text_or_have_a_time(make, moment):
    assert make(moment.date().isoformat()) == make(moment) == make(moment.date())


@pytest.mark.parametrize("make", TAKING_A_DAY)
@pytest.mark.parametrize("day", ["03/04/2011", "2011-02-30", "2011-03", "", 2011])
def test_any_other_day_is_refused(make, day):
    with pytest.raises(TlsdeskError, match="YYYY-MM-DD"):
        make(day)


def test_methods_take_a_day_as_text(sample):
    draft = sample.draft(RunSettings("en", start="2024-04-01", end=datetime(2024, 5, 31), dates=2))
    first, second = draft.entries
    assert sample.alternatives(draft, [str(first.day)]) == sample.alternatives(draft, [first.day])
    sample.edit_entry(first, when="2024-01-02")
    sample.edit_entry(second, when=EntryDate("2024-01-03"))
    days = [entry.day for entry in sample.timeline(draft.id).entries]
    assert days == [date(2024, 1, 2), date(2024, 1, 3)]
