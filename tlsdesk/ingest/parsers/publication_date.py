"""The day on which a page was published, where it was published.

Pages often state the moment in UTC, which is another day for an evening's news in the Americas.
"""

import re
from collections import Counter
from contextlib import suppress
from copy import copy
from datetime import date, datetime, time
from email.utils import parsedate_to_datetime

from babel.core import get_global
from babel.dates import get_timezone
from lxml.html import Element, HtmlElement

from tlsdesk.dates.field_dates import read_day
from tlsdesk.domain.errors import InputError
from tlsdesk.ingest.parsers.bylines import ShownDay, shown_days
from tlsdesk.ingest.parsers.markup import shown_text
from tlsdesk.text.links import host

_STATED = """//meta[@property="article:published_time" or @name="article:published_time"]/@content
           | //*[@itemprop="datePublished"]/@content | //*[@itemprop="datePublished"]/@datetime"""
_LINKED_DATA = '//script[@type="application/ld+json"]/text()'
_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')
_ONE_DIGIT_SECONDS = re.compile(r"(:\d\d):\d(?=[Z+-]|$)")
_NOT_PUBLICATION = re.compile(r"modif|updat|revis|lastmod|copyright|expire", re.I)
_DAY_IN_URL = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/]?([01]\d)[-/]?([0-3]\d)(?!\d)")
_OTHER_DAY = re.compile(r"(?<!\d)(?=[1۱١][34۳۴٣٤]|25)\d{4}[-/]\d\d?[-/]\d\d?(?!\d)")
_SHORTEST_HEADLINE = 8
_YEARS = range(1990, 2100)


def page_day(tree: HtmlElement, url: str, title: str, lang: str) -> date | None:
    moments = _stated_moments(tree, lang)
    if not moments:
        return _unstated_day(tree, url, title, lang) or _in_other_calendar(url, lang)
    first = moments[0]
    same = [moment for moment in moments if abs((moment.date() - first.date()).days) <= 1]
    if local := next((moment for moment in same if moment.utcoffset()), None):
        return local.date()
    shown = [found.day for found in _shown(tree, title, lang, first.date())]
    days = [*shown, *_days_in_url(url)]
    if first.date() in shown:
        return first.date()
    return next((day for day in days if _could_be_on(first, day)), None) or _at_home(first, url)


def _stated_moments(tree: HtmlElement, lang: str) -> list[datetime]:
    written = [
        *tree.xpath(_STATED)[:2],
        *_PUBLISHED.findall(" ".join(tree.xpath(_LINKED_DATA)))[:1],
    ]
    moments = (
        datetime.combine(day, time()) if (day := _in_other_calendar(each, lang)) else _moment(each)
        for each in written
    )
    return [moment for moment in moments if moment and moment.year in _YEARS]


def _in_other_calendar(written: str, lang: str) -> date | None:
    with suppress(InputError):
        return read_day(found[0], lang) if (found := _OTHER_DAY.search(written)) else None
    return None


def _moment(written: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(_ONE_DIGIT_SECONDS.sub(r"\1", written.strip()))
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(written)
    return None


def _could_be_on(moment: datetime, day: date) -> bool:
    """In some time zone."""
    shift = (day - moment.date()).days
    has_time = bool(moment.tzinfo or moment.hour or moment.minute)
    return shift == 0 or (has_time and shift == (-1 if moment.hour < 11 else 1))


def _days_in_url(url: str) -> list[date]:
    with suppress(ValueError):
        return [date(*map(int, parts)) for parts in _DAY_IN_URL.findall(url)[:1]]
    return []


def _at_home(moment: datetime, url: str) -> date:
    """In most zones of the country that the site's name ends in."""
    zones = get_global("territory_zones").get(host(url).rpartition(".")[2].upper(), [])
    days = Counter[date]()
    if moment.tzinfo and (moment.hour or moment.minute):
        with suppress(LookupError):
            days.update(moment.astimezone(get_timezone(zone)).date() for zone in zones)
    return days.most_common(1)[0][0] if days else moment.date()


def _unstated_day(tree: HtmlElement, url: str, title: str, lang: str) -> date | None:
    head = Element("html")
    head.extend(copy(meta) for meta in tree.iter("meta") if not _is_of_a_change(meta))
    if day := _by_htmldate(head, url):
        return day
    shown = [found.day for found in _shown(tree, title, lang) if found.has_year]
    marked = _by_htmldate(tree, url)
    # Of two dates by a headline, the later is that of an update, or of the visit.
    return min([shown[0], *(day for day in shown if day == marked)]) if shown else marked


def _is_of_a_change(meta: HtmlElement) -> bool:
    return any(_NOT_PUBLICATION.search(v) for key, v in meta.attrib.items() if key != "content")


def _by_htmldate(tree: HtmlElement, url: str) -> date | None:
    from htmldate import find_date

    # Its extensive search always finds something, if only the year of a copyright notice.
    found = find_date(tree, extensive_search=False, original_date=True, url=url or None)
    return date.fromisoformat(found) if found else None


def _shown(tree: HtmlElement, title: str, lang: str, around: date | None = None) -> list[ShownDay]:
    return shown_days(shown_text(tree, spaced=True), _headline(tree, title), lang, around)


def _headline(tree: HtmlElement, title: str) -> str:
    """The line that shows the title, which may be worded otherwise."""
    wanted = set(title.casefold().split())

    def likeness(line: str) -> float:
        words = set(line.casefold().split())
        return (
            1
            if line in title and 2 * len(line) > len(title)
            else len(words & wanted) / len(words | wanted)
        )

    for tags, least in ((("h1",), 0.3), (("h2", "h3"), 0.6), (("h1",), 0)):
        lines = [line for h in tree.iter(*tags) for line in shown_text(h, spaced=True).split("\n")]
        lines = [line for line in lines if len(line) >= _SHORTEST_HEADLINE]
        if lines and likeness(best := max(lines, key=likeness)) >= least:
            return best
    return title
