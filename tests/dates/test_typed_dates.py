from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.dates.typed_dates import read_entry_date
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.system.resources import LANGUAGES


@pytest.mark.parametrize(
    ("lang", "typed", "readings"),
    [
        ("en", "19 March 2011", "2011-03-19"),
        ("en", "Saturday, Mar. 19th, 2011", "2011-03-19"),
        ("en", "2011-03-19T00:00:00", "2011-03-19"),
        ("en", "20110319", "2011-03-19"),
        ("en", "19/3/11", "2011-03-19"),
        ("en", "03/04/2011", "2011-04-03 2011-03-04"),
        ("en", "sept 2011", "2011-09"),
        ("en", "3/2011", "2011-03"),
        ("en", "c. 2011", "2011~"),
        ("en", "2011-2013", "2011/2013"),
        ("en", "15-17 Feb 2011", "2011-02-15/2011-02-17"),
        ("en", "February 15–17, 2011", "2011-02-15/2011-02-17"),
        ("en", "from March to May 2011", "2011-03/2011-05"),
        ("en", "28 Dec - 2 Jan 2012", "2011-12-28/2012-01-02"),
        ("en", "19 Mar 11", "2011-03-19"),
        ("en", "19-Mar-11", "2011-03-19"),
        ("en", "Mar '11", "2011-03"),
        ("en", "mid-March 2011", "2011-03~"),
        ("en", "March 15-17", ""),
        ("en", "1 and 15 March 2011", ""),
        ("fr", "mar. 15 févr. 2011", "2011-02-15"),
        ("en", "30 February 2011", ""),
        ("en", "17-15 Feb 2011", ""),
        ("en", "19 March", ""),
        ("en", "March on Tripoli 2011", ""),
        ("es", "hacia el 17 de febrero de 2011", "2011-02-17~"),
        ("es", "del 1º al 3 de marzo de 2011", "2011-03-01/2011-03-03"),
        ("es", "about 3 January 2011", "2011-01-03~"),
        ("fr", "1er AOUT 2011", "2011-08-01"),
        ("it", "dall'8 al 10 marzo 2011", "2011-03-08/2011-03-10"),
        ("de", "um den 3. März 2011", "2011-03-03~"),
        ("ru", "19 марта 2011 г.", "2011-03-19"),
        ("ar", "١٩ مارس ٢٠١١", "2011-03-19"),
        ("zh", "约2011年3月", "2011-03~"),
        ("zh", "2011年3月19日至21日", "2011-03-19/2011-03-21"),
    ],
)
def test_dates_as_people_type_them(lang, typed, readings):
    assert [when.iso for when in read_entry_date(typed, lang)] == readings.split()


def test_a_missing_year_is_the_nearest():
    near = date(2011, 12, 20)
    assert read_entry_date("3 jan", "en", near=near) == [EntryDate(date(2012, 1, 3))]
    assert read_entry_date("11月2日", "zh", near=near) == [EntryDate(date(2011, 11, 2))]


@st.composite
def entry_dates(draw):
    precision = draw(st.sampled_from([Precision.DAY, Precision.MONTH, Precision.YEAR]))
    floor = {"day": {}, "month": {"day": 1}, "year": {"day": 1, "month": 1}}[precision]
    days = draw(st.lists(st.dates(date(1500, 1, 1), date(2399, 1, 1)), min_size=1, max_size=2))
    first, *last = sorted({day.replace(**floor) for day in days})
    return EntryDate(first, precision, next(iter(last), None), draw(st.booleans()))


@pytest.mark.parametrize(
    "lang", [*sorted(p.parent.name for p in LANGUAGES.glob("*/prose.toml")), "th"]
)
@given(when=entry_dates())
def test_what_is_written_reads_back(lang, when):
    assert read_entry_date(when.iso, lang) == [when]
    assert read_entry_date(when.spelled(lang), lang) == [when]


@given(st.text("0123456789 -/.~m年月日t:"))
def test_nothing_typed_raises(typed):
    assert all(when.day <= when.last_day for when in read_entry_date(typed, "zh", near=date.max))
