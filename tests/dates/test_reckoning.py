from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.dates.field_dates import read_day
from tlsdesk.dates.pasted_text import read_chronology
from tlsdesk.dates.reckoning import shown_calendar
from tlsdesk.dates.typed_dates import read_entry_date
from tlsdesk.domain.errors import InputError

ONE_DAY = {
    "fa": "1400/02/22|۱۴۰۰/۰۲/۲۲ - ۱۰:۳۰|چهارشنبه ۲۲ اردیبهشت ۱۴۰۰|22/02/1400|14000222|12 می 2021"
    "|1400/02/22 ه.ش|22 ارديبهشت 1400|22 اردیبهشت 1400 برابر با 12 مه 2021",
    "ar": "1442/09/30|الأربعاء 30 رمضان 1442 هـ|29 رمضان 1442هـ الموافق 12 مايو 2021م",
    "th": "12/05/2564|2564-05-12|12 พ.ค. 64|วันพุธที่ 12 พฤษภาคม พ.ศ. 2564|๑๒ พฤษภาคม ๒๕๖๔",
    "ja": "令和3年5月12日|R3.5.12|2021年(令和3年)5月12日|2021年5月12日(水) 10時30分",
    "zh": "民國110年5月12日|110/05/12|1100512",
    "ko": "2021년 5월 12일 수요일|2021. 5. 12.",
    "tr": "12 Mayıs 2021 Çarşamba|12 MAYIS 2021'de",
    "uk": "середа, 12 травня 2021 року",
    "pl": "12 maja 2021 r.",
    "nl": "woensdag 12 mei 2021",
    "id": "Rabu, 12 Mei 2021 10:30 WIB|30 Ramadhan 1442 H",
    "en": "22 Ordibehesht 1400",
}


@pytest.mark.parametrize(
    ("lang", "written"), [(lang, w) for lang, each in ONE_DAY.items() for w in each.split("|")]
)
def test_spellings_of_one_day(lang, written):
    assert read_day(written, lang) == date(2021, 5, 12)
    assert [when.iso for when in read_entry_date(written, lang)] == ["2021-05-12"]


@pytest.mark.parametrize(
    ("lang", "written", "iso"),
    [
        ("fa", "مهر 1401", "2022-09-23/2022-10-22"),
        ("fa", "1401", "2022-03-21/2023-03-20"),
        ("fa", "20 تا 25 مهر 1401", "2022-10-12/2022-10-17"),
        ("fa", "90/01/15", "2011-04-04"),
        ("ar", "الثلاثاء 1 رمضان 1445", "2024-03-12"),
        ("ja", "平成23年3月", "2011-03"),
        ("ja", "令和元年5月1日頃", "2019-05-01~"),
        ("ja", "2021年5月12日～15日", "2021-05-12/2021-05-15"),
        ("ja", "99/03/15", "1999-03-15"),
        ("ko", "2021년 5월 12일부터 15일까지", "2021-05-12/2021-05-15"),
        ("pl", "w maju 2021", "2021-05"),
        ("fi", "12 Mar 2011", "2011-03-12"),
        ("en", "15 January 1390", "1390-01-15"),
    ],
)
def test_months_years_and_ranges(lang, written, iso):
    assert [when.iso for when in read_entry_date(written, lang)] == [iso]


@pytest.mark.parametrize(
    ("lang", "written", "cause"),
    [
        ("en", "1390/01/15", "Persian or Hijri"),
        ("en", "110/05/12", "Minguo"),
        ("fa", "1400/07/31", "not a possible Persian date"),
        ("fa", "02/05/12", "two digits"),
        ("zh", "99/04/03", "two digits"),
        ("ja", "24/03/15", "15 March 2024 or .* 24 March 2015"),
        ("zh", "2021年八月初五", "lunar"),
        ("ko", "음력 2021년 8월 15일", "lunar"),
    ],
)
def test_a_doubtful_day_is_refused_with_its_cause(lang, written, cause):
    with pytest.raises(InputError, match=cause):
        read_day(written, lang)
    assert len(read_entry_date(written, lang)) != 1


def test_a_word_that_is_also_a_months_name_shows_no_calendar():
    assert shown_calendar("", [("Ramadan began with 30 arrests.", "en")]) is None
    assert read_entry_date("Mehr", "de", near=date(2021, 5, 12)) == []
    with pytest.raises(InputError, match="two digits"):
        read_day("19/03/11", calendar=shown_calendar("", [("1 Ramadan 1432", "en")]))


def test_a_pasted_chronology_stays_in_its_persian_year():
    text = "۱۴۰۱\n۲۵ شهریور: آغاز\n۲۰ بهمن: ادامه\n۵ فروردین: پایان\n۶: بعد"
    days = [item.when and item.when.iso for item in read_chronology(text, "fa", 2020, None).items]
    assert days == ["2022-09-16", "2023-02-09", "2023-03-25", None]


PIECES = [
    *"0123456789 /-.年月日元",
    "1400",
    "2564",
    "مهر",
    "رمضان",
    "令和",
    "民國",
    "พ.ศ.",
    "R",
    "هـ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=9), st.sampled_from(list(ONE_DAY)))
def test_no_mixture_of_calendars_raises(pieces, lang):
    for when in read_entry_date("".join(pieces), lang, near=date(2021, 5, 12)):
        assert when.day <= when.last_day
