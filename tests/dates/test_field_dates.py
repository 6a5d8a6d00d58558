from datetime import date

import pytest

from tlsdesk.dates.field_dates import read_day
from tlsdesk.domain.errors import InputError


@pytest.mark.parametrize(
    "written",
    [
        *("2011-02-17", "2011-2-17", "20110217", "2011_02_17", "2011-02-17T23:30:00-05:00"),
        *("17/02/2011", "2/17/2011", "17.02.11", "17 February 2011", "Feb 17, 2011"),
        *("17 de febrero de 2011", "Thu, 17 Feb 2011 23:30:00 -0500", "1297944000"),
    ],
)
def test_spellings_of_one_day(written):
    assert read_day(written) == date(2011, 2, 17)


@pytest.mark.parametrize("written", ["", "libya", "h1n1", "2011", "February 2011", "yesterday"])
def test_what_is_no_whole_date(written):
    assert read_day(written) is None


def test_an_ambiguous_or_impossible_date_is_never_guessed():
    with pytest.raises(InputError, match=r"2 January 2011 or .* 1 February 2011"):
        read_day("01/02/2011")
    with pytest.raises(InputError, match="not a possible date"):
        read_day("2011-02-30")
