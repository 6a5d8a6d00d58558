import calendar
import sys
from datetime import date, timedelta
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from babel import localedata
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.benchmarks.dates import HOSTILE
from tests.dates.test_examples import WITH_RULES
from tlsdesk.dates.tagger import has_own_rules, tag_dates
from tlsdesk.dates.timeml import to_timeml
from tlsdesk.domain.corpus.articles import Article
from tlsdesk.system.resources import language_data

FRIDAY = date(2011, 2, 18)


def values(text, lang="en", published=FRIDAY):
    return [mention.value for mention in tag_dates(text, lang, published)]


def test_a_mention_keeps_its_span_and_explains_itself():
    text = "😀 La policía disparó el jueves."
    [mention] = tag_dates(text, "es", FRIDAY)
    assert text[mention.start : mention.end] == "jueves"
    assert (mention.kind, mention.precision) == ("weekday", "day")
    assert mention.explanation == "'jueves', past tense, published Friday 18 February 2011"


def test_part_of_a_month_is_never_a_day():
    [mention] = tag_dates("It will open in early March.", "en", FRIDAY)
    assert (mention.value, mention.part, mention.story_day) == ("2011-03", "START", None)


@pytest.mark.parametrize(
    ("text", "lang", "kind"),
    [
        ("TRIPOLI, Feb 18 (Reuters) - Crowds gathered.", "en", "dateline"),
        ("TRIPOLI, febrero 18.— Hubo protestas.", "es", "dateline"),
        ("Titre\nMis à jour le 19/02/11 à 18h42\nTexte", "fr", "stamp"),
        ("Diario\nMiércoles 11 de noviembre de 2020\nTitular", "es", "stamp"),
    ],
)
def test_the_pages_own_dates_are_no_days_of_the_story(text, lang, kind):
    mentions = tag_dates(text, lang, FRIDAY)
    assert mentions[0].kind == kind
    assert not any(mention.story_day for mention in mentions)


def test_a_weekday_crosses_the_end_of_the_year():
    assert values("He died on Friday.", published=date(2011, 1, 2)) == ["2010-12-31"]
    assert values("They will meet on 3 January.", published=date(2010, 12, 28)) == ["2011-01-03"]


def test_a_story_about_2011_published_in_2016():
    text = "The revolt broke out in 2011. On 17 February crowds gathered. Jets struck on 19 March."
    assert values(text, published=date(2016, 2, 20)) == ["2011", "2011-02-17", "2011-03-19"]


def test_a_report_that_glances_back_returns_to_the_present():
    text = "He spoke on Thursday. He took power in 1969. Protests began on 15 February."
    assert values(text)[-1] == "2011-02-15"


def test_an_undated_article_gets_only_what_needs_no_publication_date():
    text = "It began yesterday. It ended on 3 March 2009, and the next day he left."
    assert values(text, published=None) == ["2009-03-03", "2009-03-04"]


BASIC = ["hu", "fi", "sv", "lt", "lv", "vi", "bg", "ca", "th"]


@pytest.mark.parametrize("lang", [*WITH_RULES, *BASIC])
def test_every_long_date_that_cldr_writes_is_read_back(lang):
    days = [date(2009, month, 2 * month + 1) for month in range(1, 13)]
    written = [format_date(day, "long", lang) for day in days]
    assert [values(text, lang) for text in written] == [[str(day)] for day in days]
    assert has_own_rules(lang) == (lang not in BASIC)


def test_no_language_that_cldr_knows_breaks_the_tagger():
    for lang in [code for code in localedata.locale_identifiers() if len(code) == 2] + ["und"]:
        assert values("x 2010-07-04 1 2", lang) == ["2010-07-04"], lang


def fragments(lang):
    examples = language_data(lang, "examples")
    dated = [text for table in examples["days"].values() for text in table]
    words = " ".join([*examples["must_parse"], *examples["must_not_parse"], *dated]).split()
    odd = st.sampled_from(["\n", "-", "/", ".", ",", "0", "31", "9999", "0000", "\u0301", "²"])
    return st.lists(st.sampled_from(words) | odd | st.text(max_size=3), max_size=40)


@pytest.mark.parametrize("lang", WITH_RULES)
@given(data=st.data(), published=st.none() | st.dates(), joint=st.sampled_from(["", " "]))
def test_any_text_gives_ordered_spans_within_it(lang, data, published, joint):
    text = joint.join(data.draw(fragments(lang)))
    mentions = tag_dates(text, lang, published)
    assert all(0 <= m.start < m.end <= len(text) for m in mentions)
    assert all(first.end <= second.start for first, second in pairwise(mentions))
    assert all(m.story_day is None or str(m.story_day) == m.value for m in mentions)


@pytest.mark.parametrize(("lang", "unit"), HOSTILE)
def test_work_grows_in_step_with_a_hostile_line(lang, unit):
    """Counts calls, which no busy machine changes. The dates benchmark times the same lines."""

    def calls(repeats):
        count = 0

        def tally(frame, event, argument):
            nonlocal count
            count += 1

        sys.setprofile(tally)
        try:
            tag_dates(unit * repeats, lang, FRIDAY)
        finally:
            sys.setprofile(None)
        return count

    calls(20)
    assert calls(800) <= 4.2 * calls(200)


def test_timeml_keeps_the_text_and_marks_the_dates():
    text = "A <b> & he left yesterday, as in early January."
    article = Article(1, "T", FRIDAY, "en", "", "", "a.txt", "", False, False, False, text)
    body = ElementTree.fromstring(to_timeml(article, tag_dates(text, "en", FRIDAY))).find("TEXT")
    assert "".join(body.itertext()) == text
    assert [(t.text, t.get("value"), t.get("mod")) for t in body] == [
        ("yesterday", "2011-02-17", None),
        ("early January", "2011-01", "START"),
    ]


def test_since_does_not_move_the_story():
    assert values("In power since 1971, he faced protests on 15 January.")[-1] == "2011-01-15"


def test_a_chronology_kept_up_after_publication_stays_in_its_year():
    text = "15 February: Riots began.\n30 April: Jets struck.\n27 July: He was charged."
    assert values(text) == ["2011-02-15", "2011-04-30", "2011-07-27"]


def test_a_chronology_that_lost_its_years_is_counted_back_from_publication():
    items = ["15 March", "4 October", "4 February", "2 June", "9 August", "6 January", "5 June"]
    found = values("\n".join(f"{item}: News." for item in [*items, "1 September", "2 February"]))
    assert (found[0], found[2], found[-1]) == ("2008-03-15", "2009-02-04", "2011-02-02")


def test_within_an_old_item_of_a_chronology_days_count_from_the_item():
    text = "7 January: The minister, who resigned on Thursday, was charged yesterday.\n"
    assert values(text + "He was freed on Thursday.") == [
        *("2011-01-07", "2011-01-06", "2011-01-06", "2011-02-17")
    ]


def test_the_weekday_of_a_dateline_is_its_day_whatever_the_tense():
    text = "SARVELA, Feb. 17 -- Talks that will decide the strike open Thursday."
    assert values(text) == ["2011-02-17", "2011-02-17"]


def test_a_time_stamp_run_into_the_text_dates_no_sentence():
    text = (
        "Friday 18 February 2011 00.34 GMT The port of Sarvela was closed to all ships yesterday."
    )
    days = [mention.story_day for mention in tag_dates(text, "en", FRIDAY)]
    assert list(filter(None, days)) == [date(2011, 2, 17)]


def days(text, lang="en", published=FRIDAY):
    return [mention.value for mention in tag_dates(text, lang, published) if mention.story_day]


@pytest.mark.parametrize(
    ("lang", "text", "kind", "reason"),
    [
        ("en", "7 January last year", "explicit", "said to be in 2010"),
        ("en", "a year ago today", "relative", "counted from Friday 18 February 2011"),
        ("en", "Easter 2009", "explicit", "a feast, its year is given"),
        ("fa", "۲۰ مهر ۱۳۸۸", "explicit", "converted from the Persian calendar, year 1388"),
        ("ja", "平成21年10月7日", "explicit", "converted from the Heisei calendar, year 21"),
        (
            "en",
            "Tuesday last week",
            "weekday",
            "in the week named, published Friday 18 February 2011",
        ),
    ],
)
def test_the_parts_of_a_date_make_one_mention(lang, text, kind, reason):
    [mention] = tag_dates(text, lang, FRIDAY)
    assert (mention.kind, mention.explanation) == (kind, f"'{text}', {reason}")


RECENT = st.dates(date(1950, 1, 1), date(2049, 12, 31))


@pytest.mark.parametrize("lang", [*WITH_RULES, *BASIC])
@settings(max_examples=15)
@given(day=RECENT)
def test_a_stated_year_is_never_replaced(lang, day):
    assert days(format_date(day, "medium", lang), lang) in ([str(day)], [])


@given(day=RECENT, nth=st.integers(0, 4), weekday=st.integers(0, 6))
def test_the_nth_weekday_of_a_month(day, nth, weekday):
    numbers = [
        week[weekday] for week in calendar.monthcalendar(day.year, day.month) if week[weekday]
    ]
    name = ["first", "second", "third", "fourth", "last"][nth]
    text = f"on the {name} {format_date(FRIDAY + timedelta(weekday - 4), 'EEEE', 'en')} of "
    expected = day.replace(day=numbers[nth if nth < 4 else -1])
    assert days(text + format_date(day, "MMMM y", "en")) == [str(expected)]


@given(published=RECENT, year=st.integers(0, 99))
def test_a_two_digit_year_is_never_far_ahead(published, year):
    [day] = days(f"It fell on 7 October '{year:02}.", published=published)
    assert int(day[2:4]) == year
    assert -90 < int(day[:4]) - published.year <= 10


@pytest.mark.parametrize(
    ("lang", "text", "day"),
    [
        ("th", "เมื่อวันที่ 9 กรกฎาคม พ.ศ. 2552", "2009-07-09"),
        ("th", "เมื่อ 9 ก.ค. 52", "2009-07-09"),
        ("th", "เมื่อ 9/7/2552", "2009-07-09"),
        ("th", "เมื่อวันที่ 9 กรกฎาคม ค.ศ. 2009", "2009-07-09"),
        ("vi", "Cầu bị đóng ngày 14 tháng 02 năm 2009.", "2009-02-14"),
        ("vi", "Cầu bị đóng ngày 7 tháng 1 năm ngoái.", "2010-01-07"),
        ("vi", "Lễ hội diễn ra ngày 10 tháng 3 âm lịch.", None),
        ("lv", "Tilts slēgts 2009. gada 11. martā.", "2009-03-11"),
        ("et", "Sild suleti 7. oktoobril 2009.", "2009-10-07"),
        ("sv", "Bron stängdes den 7 januari i fjol.", "2010-01-07"),
        ("sv", "Bron stängdes den 7 januari samma år.", None),
        ("da", "Broen blev lukket den 7. januar i fjor.", "2010-01-07"),
        ("hu", "A hidat tavaly január 7-én zárták le.", "2010-01-07"),
        ("ca", "El pont es va tancar el 7 de gener de l'any passat.", "2010-01-07"),
        ("ca", "El pont es va tancar el 7 de gener de l'any anterior.", None),
        ("bg", "Мостът беше затворен на 7 януари на въпросната година.", None),
    ],
)
def test_a_language_without_rules_keeps_a_dates_year_or_gives_no_day(lang, text, day):
    assert days(text, lang) == ([day] if day else [])


def test_nothing_is_counted_from_a_day_that_was_not_understood():
    text = (
        "He spoke on Monday. It sank on 7 May of the election year. The next day, at 9 am, it rose."
    )
    assert values(text) == ["2011-02-14"]


def test_a_hijri_date_follows_the_gregorian_one_beside_it():
    assert days("في 15 رمضان 1440 هـ الموافق 21 مايو 2019", "ar") == ["2019-05-21"] * 2


def test_a_feature_has_no_today_and_its_weekdays_are_those_of_its_story():
    told = (
        "Am 9. November 1989 fiel die Mauer. Am Freitag fuhr er los.\n"
        "Um 5 Uhr steht er auf. Heute geht er ins Büro.\n"
    )
    filler = "Die Häuser stehen dicht an dicht, und die Gassen sind eng.\n" * 50
    assert values(filler + told + filler, "de") == ["1989-11-09"]
    assert values("Heute geht er ins Büro.", "de") == ["2011-02-18"]


def test_to_a_sunday_paper_last_week_is_the_one_that_is_ending():
    assert days("It shut on Tuesday last week.", published=date(2011, 2, 20)) == ["2011-02-15"]


def test_the_following_monday_is_counted_from_the_story():
    text = "He left on 5 March 2009 and came back the following Monday."
    assert days(text) == ["2009-03-05", "2009-03-09"]


@pytest.mark.parametrize(
    ("lang", "filler", "sentence"),
    [
        ("de", "Die Stadt liegt am Fluss. ", "Heute hat die Stadt ihren Frieden gefunden."),
        ("en", "The town lies on a river. ", "Today that figure has risen to a third."),
    ],
)
def test_today_with_a_perfect_is_a_day_in_a_report_and_not_in_a_feature(lang, filler, sentence):
    published = date(2024, 3, 13)
    assert [m.story_day for m in tag_dates(sentence, lang, published)] == [published]
    assert tag_dates(f"{filler * 100}\n{sentence}", lang, published) == []
