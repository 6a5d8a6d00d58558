from datetime import date, timedelta

from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.domain.timeline.time_axis import Unit, ticks


@given(st.dates(max_value=date(9998, 1, 1)), st.sampled_from(Unit))
def test_bars_cover_the_calendar_without_gaps(day, unit):
    bar, following = unit.bar_of(day), unit.bar_of(day + timedelta(1))
    assert day.toordinal() in bar
    assert following == bar or following.start == bar.stop


@given(st.dates(), st.dates(), st.integers(2, 30))
def test_ticks_lie_within_the_period_and_fit(one, other, most):
    shown = range(min(one, other).toordinal(), max(one, other).toordinal() + 1)
    days, _ = ticks(shown, most)
    assert all(day.toordinal() in shown for day in days)
    assert len(days) <= most + 1
