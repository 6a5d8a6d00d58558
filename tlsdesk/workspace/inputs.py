"""Values as the analyst types them."""

from collections.abc import Iterable
from datetime import date

from tlsdesk.dates.field_dates import read_day
from tlsdesk.dates.pasted_text import read_chronology
from tlsdesk.dates.typed_dates import read_entry_date
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.timeline.entry_dates import EntryDate, PastedChronology
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.text.decoding import tidy
from tlsdesk.text.folding import fold

__all__ = [
    "checked_glossary",
    "entries_found",
    "pasted_chronology",
    "typed_bound",
    "typed_dates",
    "typed_day",
]


def typed_day(typed: str) -> date | None:
    """None for an empty field."""
    day = read_day(typed)
    if day is None and typed.strip():
        raise InputError(f"'{typed}' is not a whole date; write it as YYYY-MM-DD")
    return day


def typed_bound(typed: str, lang: str = "en", *, is_end: bool = False) -> date | None:
    """Of a period, which may be given as a month or a year: "to Aug 2013" ends on the 31st."""
    if (day := read_day(typed)) or not typed.strip():
        return day
    if len(readings := read_entry_date(typed, lang)) != 1:
        raise InputError(
            f"'{typed}' is not a whole date, month or year; write it as 21 Aug 2013 or Aug 2013"
        )
    return readings[0].last_day if is_end else readings[0].day


def entries_found(entries: Iterable[Entry], typed: str) -> list[Entry]:
    """Those that hold all the words: in their text, date, note or tags, or in what they cite."""

    def held(entry: Entry) -> str:
        parts = entry.text, entry.note, entry.when.spelled("en"), entry.when.iso, *entry.tags
        return fold(" ".join([*parts, *(cited.quote for cited in entry.citations)]))

    wanted = [word.strip('#"') for word in fold(typed).split()]
    return [entry for entry in entries if all(map(held(entry).__contains__, wanted))]


def typed_dates(typed: str, lang: str, near: date | None = None) -> list[EntryDate]:
    """Every reading of an entry's date. With `near`, the year may be left out."""
    return read_entry_date(typed, lang, near=near)


def pasted_chronology(
    text: str, lang: str, year: int, *, day_first: bool | None = None
) -> PastedChronology:
    """`year` holds for dates without one, until the text gives another."""
    return read_chronology(text, lang, year, day_first)


def checked_glossary(terms: Iterable[GlossaryTerm]) -> list[GlossaryTerm]:
    cleaned = []
    names: dict[tuple[str, str], str] = {}
    for term in terms:
        name, lang = tidy(term.name), term.lang.strip() and language_code(term.lang)
        variants = tuple(filter(None, map(tidy, term.variants)))
        if not name or not variants:
            raise InputError(
                f"'{name or ', '.join(variants)}' needs both a name and other spellings"
            )
        for variant in variants:
            if (other := names.setdefault((fold(variant), lang), name)) != name:
                raise InputError(f"'{variant}' cannot stand for both {other} and {name}")
        cleaned.append(GlossaryTerm(name, variants, lang))
    return cleaned
