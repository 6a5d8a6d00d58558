"""The Languages tab: where the sources disagree, and every source in each language."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial

from tlsdesk.domain.languages import language_name
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.support import DAY, Account, Press, Reporting, Stance
from tlsdesk.domain.timeline.timelines import Citation
from tlsdesk.gui.widgets.entries.captions import short_date, stance_of
from tlsdesk.gui.widgets.entries.cards import Card, Table
from tlsdesk.gui.widgets.entries.evidence import quoting

Read = Callable[[Citation], object]

_A_DAY = "30 May 2000"


def language_cards(reporting: Reporting, read: Read) -> Iterator[Card]:
    for about in dict.fromkeys(version.about for version in reporting.versions):
        versions = [version for version in reporting.versions if version.about == about]
        columns = {about.capitalize(): "more than 500", "Source": "", "Language": "Portuguese"}
        rows = [
            (
                _day(v.value) if isinstance(v.value, date) else str(v.value),
                _outlet(v.account),
                language_name(v.account.citation.lang),
                _day(v.account.published),
            )
            for v in versions
        ]
        table = _table(columns | {"Date": _A_DAY}, rows, [v.account for v in versions], read)
        what = "the day" if about == DAY else f"the number {about}"
        yield Card(f"The sources differ on {what}", None, {}, table)
    for press in reporting.presses:
        caption = f"{language_name(press.lang)}: {stance_of(press, reporting)}"
        if press.best is None:
            yield Card(caption, None, {})
        else:
            caption += "" if press.stance == Stance.REPORTED else ". The nearest sentence:"
            buttons: dict[str, Callable[[], object]] = {"Read": partial(read, press.best)}
            yield Card(caption, quoting(press.best), buttons, _sources(press, read))


def _sources(press: Press, read: Read) -> Table | None:
    """The articles of one source share its number."""
    numbered = [(n, account) for n, own in enumerate(press.accounts, 1) for account in own]
    rows = [
        (str(n), _outlet(a), _day(a.published), " ".join(a.citation.quote.split()))
        for n, a in numbered
    ]
    columns = {"No.": "No.", "Source": "", "Date": _A_DAY, "Says": ""}
    return _table(columns, rows, [a for _, a in numbered], read) if rows else None


def _table(
    columns: dict[str, str], rows: Sequence[Sequence[str]], of: Sequence[Account], read: Read
) -> Table:
    return Table(columns, rows, lambda row: read(of[row].citation))


def _outlet(account: Account) -> str:
    return account.outlet or account.title


def _day(day: date | None) -> str:
    return short_date(EntryDate(day or date.max))
