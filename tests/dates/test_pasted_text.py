import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.dates.pasted_text import read_chronology


def read(text, lang="en", day_first=None):
    items = read_chronology(text, lang, 2020, day_first).items
    return [(item.when and item.when.iso, item.text) for item in items]


def test_headings_give_the_year_and_the_month():
    text = """Timeline of the strike

    2011
    • 15 February - 20 Dockers walk out.[3]
    The port closes.
    March
    2: Talks begin.
    March 2011 was a hard month.
    28-30 December: Pickets return.
    Jan. 4 Unions vote.
    About 2013 – The port is sold."""
    assert read(text) == [
        (None, "Timeline of the strike"),
        ("2011-02-15", "20 Dockers walk out."),
        ("2011-02-15", "The port closes."),
        ("2011-03-02", "Talks begin."),
        ("2011-03-02", "March 2011 was a hard month."),
        ("2011-12-28/2011-12-30", "Pickets return."),
        ("2012-01-04", "Unions vote."),
        ("2013~", "The port is sold."),
    ]


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("es", "17 de febrero de 2011.- X marca"),
        ("fr", "Le 17 février 2011, x marca"),
        ("de", "17. Februar 2011\nX marca"),
        ("zh", "2011年2月17日，X marca"),
        ("en", "2011-02-17\tX marca"),
        ("en", "2011-02-17\nX marca\n--------------------------------"),
    ],
)
def test_ways_to_set_a_date_off(lang, text):
    assert read(text, lang) == [("2011-02-17", "X marca")]


def test_a_chronology_may_run_backwards():
    text = "3 Feb 2012: D\n20 Jan: C\n2 Jan: B\n30 Dec: A\n1 Nov: Z"
    assert [when for when, _ in read(text)][3:] == ["2011-12-30", "2011-11-01"]


def test_the_order_of_day_and_month_is_shown_by_the_text_or_flagged():
    assert read("03/04/2011: A\n03/25/2011: B", day_first=True)[0][0] == "2011-03-04"
    assert read_chronology("03/04/2011: A", "en", 2020, None).is_order_ambiguous
    assert read("03/04/2011: A", day_first=False) == [("2011-03-04", "A")]
    assert read_chronology("3 May: A", "en", 2020, None).items[0].is_year_assumed


@given(st.lists(st.sampled_from([*"12 -:.,/\n\t", "May", "2011", "Word", "29 Feb", "9999"])))
def test_no_word_is_lost(parts):
    text = " ".join(parts)
    assert sum(found.count("Word") for _, found in read(text)) == text.count("Word")


def test_numbers_that_open_a_line_are_not_all_dates():
    text = """19 March 2011 al-Jazeera reports the strikes, which are the largest since the year
2000. Gaddafi vows to
fight on.
14:30 Jets fly.
1. Ships sail."""
    first = "al-Jazeera reports the strikes, which are the largest since the year 2000."
    assert read(text) == [
        ("2011-03-19", f"{first} Gaddafi vows to fight on."),
        ("2011-03-19", "14:30 Jets fly."),
        ("2011-03-19", "1. Ships sail."),
    ]
