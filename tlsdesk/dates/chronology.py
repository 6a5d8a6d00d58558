"""A chronology over several years whose year headings were lost when its page was saved."""

from collections.abc import Sequence
from itertools import pairwise

from tlsdesk.dates.expressions import Expression
from tlsdesk.dates.story import Story

_FEWEST_ITEMS = 8
_MOST_STEPS_BACK = 0.4
_MONTHS_BACK_AT_NEW_YEAR = 2


def count_years_back(expressions: Sequence[Expression], story: Story) -> None:
    """Its last item is the latest before publication, and each step back is a new year."""
    items = [e for e in expressions if (e.year or e.month) and story.opens_item(e)]
    if story.published is None or len(items) < _FEWEST_ITEMS or any(item.year for item in items):
        return
    months = [item.month or 0 for item in items]
    days = [(item.month, item.day or 0) for item in items]
    steps_back = sum(after < before for before, after in pairwise(days))
    new_years = [before - after >= _MONTHS_BACK_AT_NEW_YEAR for before, after in pairwise(months)]
    if sum(new_years) < 2 or steps_back > _MOST_STEPS_BACK * len(items):
        return
    year = story.published.year - (months[-1] > story.published.month + 1)
    for item, starts_year in zip(reversed(items), reversed([False, *new_years]), strict=True):
        item.counted_year = year
        year -= starts_year
