"""The day on which a page was published, where it was published.

Pages often state the moment in UTC, which is another day for an evening's news in the Americas.
"""

import json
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
from tlsdesk.ingest.parsers.page_layout import Layout, drop
from tlsdesk.text.links import host

_DECLARED = '//meta[@property="article:published_time" or @name="article:published_time"]/@content'
_STATED = f"""{_DECLARED}
           | //*[@itemprop="datePublished"]/@content | //*[@itemprop="datePublished"]/@datetime"""
_LINKED_DATA = '//script[@type="application/ld+json"]/text()'
_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')
_ARTICLE_TYPE, _OTHER_TYPE = re.compile("Article|Posting"), re.compile("Comment|Image|WebSite")
_ONE_DIGIT_SECONDS = re.compile(r"(:\d\d):\d(?=[Z+-]|$)")
_NOT_PUBLICATION = re.compile(r"modif|updat|revis|lastmod|copyright|expire", re.I)
_DAY_IN_URL = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/]?([01]\d)[-/]?([0-3]\d)(?!\d)")
_OTHER_DAY = re.compile(r"(?<!\d)(?=[1۱١][34۳۴٣٤]|25)\d{4}[-/]\d\d?[-/]\d\d?(?!\d)")
_YEARS = range(1990, 2100)


def page_day(layout: Layout, url: str, lang: str) -> date | None:
    """Takes out of the page whatever could lend it another's date."""
    tree = layout.tree
    linked = _in_linked_data(tree)
    declared = _stated_moments([*tree.xpath(_DECLARED)[:1], *linked[:1]], lang)
    if declared and declared[0].utcoffset():
        return declared[0].date()
    drop([*layout.sidebars(), *tree.iter("script", "template")])
    drop(layout.teasers())
    moments = _stated_moments([*tree.xpath(_STATED)[:2], *linked[:1]], lang)
    if not moments:
        return _unstated_day(layout, url, lang) or _in_other_calendar(url, lang)
    first = moments[0]
    same = [moment for moment in moments if abs((moment.date() - first.date()).days) <= 1]
    if local := next((moment for moment in same if moment.utcoffset()), None):
        return local.date()
    shown = [found.day for found in _shown(layout, lang, first.date())]
    days = [*shown, *_days_in_url(url)]
    if first.date() in shown:
        return first.date()
    return next((day for day in days if _could_be_on(first, day)), None) or _at_home(first, url)


def _in_linked_data(tree: HtmlElement) -> list[str]:
    """Of the page's own objects, the article first: not of the comments or lists within them."""
    objects = []
    for script in tree.xpath(_LINKED_DATA):
        try:
            objects += _own_objects(json.loads(script, strict=False))
        except (ValueError, RecursionError):  # Many sites write it by hand.
            objects += [{"datePublished": written} for written in _PUBLISHED.findall(script)[:1]]
    objects.sort(key=lambda each: not _ARTICLE_TYPE.search(str(each.get("@type"))))
    own = (each for each in objects if not _OTHER_TYPE.search(str(each.get("@type"))))
    return [written for each in own if isinstance(written := each.get("datePublished"), str)]


def _own_objects(value: object) -> list[dict[str, object]]:
    if isinstance(value, dict):
        return [value, *_own_objects([value.get("@graph"), value.get("mainEntity")])]
    return [own for each in value for own in _own_objects(each)] if isinstance(value, list) else []


def _stated_moments(written: list[str], lang: str) -> list[datetime]:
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


def _unstated_day(layout: Layout, url: str, lang: str) -> date | None:
    head = Element("html")
    head.extend(copy(meta) for meta in layout.tree.iter("meta") if _may_date_it(meta))
    if day := _by_htmldate(head):
        return day
    drop([*layout.outside(), *layout.tree.iter("meta", "link", "img")])
    shown = [found for found in _shown(layout, lang) if found.has_year]
    days = [found.day for found in shown if not found.is_update]
    in_url = _by_htmldate(Element("html"), url) if url else None
    if not days:
        return in_url or _by_htmldate(layout.tree) or (shown[0].day if shown else None)
    others = (in_url, _by_htmldate(layout.tree)) if days[1:] else ()
    # Of two dates by a headline, the later is that of an update, or of the visit.
    return min([days[0], *(day for day in days if day in others)])


def _may_date_it(meta: HtmlElement) -> bool:
    is_of_a_change = any(_NOT_PUBLICATION.search(v) for k, v in meta.items() if k != "content")
    return not is_of_a_change and "//" not in meta.get("content", "")


def _by_htmldate(tree: HtmlElement, url: str = "") -> date | None:
    from htmldate import find_date

    # Its extensive search always finds something, if only the year of a copyright notice.
    found = find_date(tree, extensive_search=False, original_date=True, url=url)
    return date.fromisoformat(found) if found else None


def _shown(layout: Layout, lang: str, around: date | None = None) -> list[ShownDay]:
    return shown_days(shown_text(layout.tree, spaced=True), layout.headline, lang, around)
