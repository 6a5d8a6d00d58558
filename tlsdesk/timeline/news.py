"""Tell what new articles add to a timeline: events, sources for its lines, and other figures."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date, timedelta

import numpy as np

from tlsdesk.domain.corpus.evidence import ArticleFacts, Corpus
from tlsdesk.domain.timeline.figures import Bound, Figure, Toll
from tlsdesk.domain.timeline.news import KINDS, NewsItem
from tlsdesk.domain.timeline.support import Account, Doubt, Reporting
from tlsdesk.domain.timeline.timelines import Citation, Entry, Novelty, Status, Timeline
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.text.figures import figures_in
from tlsdesk.timeline.candidates import DAYS_AFTER

Report = Callable[[Entry], Reporting]
"""Who reports an entry."""
Count = Callable[[date, date], int]
"""How many of the topic's articles were published in a period."""

_SAMPLED = 400
_SHARE_OF_USUAL_NEARNESS = 0.5
_QUIET_DAYS = 8
"""Articles. Among more, an event that only one reports is too slight to offer."""
_ARTICLES_A_LINE, _MOST_LINES_A_DAY = 4, 8


def on_topic(fresh: Corpus) -> list[ArticleFacts]:
    """Those that read like the rest of the topic. A draft would take an import as it comes."""
    usual, articles = fresh.sample(_SAMPLED), fresh.articles()
    if not usual or not articles:
        return []
    vectors = from_bytes([article.vector for article in usual])
    centre = vectors.mean(axis=0)
    least = _SHARE_OF_USUAL_NEARNESS * np.median(vectors @ centre)
    nearness = from_bytes([article.vector for article in articles]) @ centre
    return [article for article, near in zip(articles, nearness, strict=True) if near >= least]


def lines_a_day(articles: Sequence[ArticleFacts]) -> int:
    """One busy day's articles tell of several events."""
    days = len({article.published for article in articles})
    return max(1, min(_MOST_LINES_A_DAY, len(articles) // max(1, days * _ARTICLES_A_LINE)))


class Comparison:
    def __init__(self, fresh: Corpus, among_fresh: Report, among_all: Report, count: Count) -> None:
        self._among_fresh, self._among_all, self._count = among_fresh, among_all, count
        self._ids = {article.id for article in fresh.articles()}
        self._days = {reference.day for reference in fresh.references()}
        for day in filter(None, (article.published for article in fresh.articles())):
            before = range(min(DAYS_AFTER, (day - date.min).days) + 1)
            self._days.update(day - timedelta(days) for days in before)

    def items(self, timeline: Timeline, drafted: Sequence[Entry]) -> list[NewsItem]:
        """`drafted` is from the new articles alone, with each day's best line first."""
        touched = [e for e in timeline.entries if self._is_touched(e)]
        items = [item for entry in touched if (item := self._gain(entry, timeline))]
        told = {c for entry in touched for c in _telling(entry, self._among_fresh(entry))}
        told |= {account.citation for item in items for account in item.accounts}
        cited = {citation for entry in timeline.entries for citation in entry.citations}
        days = {entry.day for entry in timeline.entries}
        is_narrow = bool(timeline.settings and timeline.settings.about)
        for entry in drafted:
            one_will_do = entry.day not in days and (is_narrow or self._is_quiet(entry.day))
            days.add(entry.day)
            # The new articles are asked first, since the whole topic takes longer to read.
            is_slight = not one_will_do and self._among_fresh(entry).sources < 2
            if is_slight or entry.citations[0] in told or not (item := self._new_event(entry)):
                continue
            if (telling := _telling(entry, self._among_all(entry))).isdisjoint(cited):
                items.append(item)
                told |= telling
        return sorted(items, key=lambda item: (list(KINDS).index(item.kind), item.entry.day))

    def _is_quiet(self, day: date) -> bool:
        last = date.fromordinal(min(day.toordinal() + DAYS_AFTER, date.max.toordinal()))
        return self._count(day, last) <= _QUIET_DAYS

    def _is_touched(self, entry: Entry) -> bool:
        last = entry.when.last_day
        return any(entry.day <= day <= last for day in self._days) or self._rests_on_fresh(entry)

    def _rests_on_fresh(self, entry: Entry) -> bool:
        return any(citation.article_id in self._ids for citation in entry.citations[:1])

    def _gain(self, entry: Entry, timeline: Timeline) -> NewsItem | None:
        is_drafted = timeline.settings is not None or entry.drafted_day is not None
        if is_drafted and self._rests_on_fresh(entry) and (item := self._new_event(entry)):
            return item
        if entry.status == Status.REJECTED:
            return None
        reporting = self._among_fresh(entry)
        own = _tolls(*_wording(entry))
        for account in _on_its_figures(reporting):
            if account.citation.article_id in self._ids:
                for toll, new in _tolls(account.citation.quote, account.citation.lang).items():
                    if toll in own and not own[toll].agrees_with(new):
                        rival = _quoting(account.citation, entry)
                        return NewsItem(Novelty.FIGURE, entry, (account,), (own[toll], new), rival)
        sources = _sources(reporting, self._ids)
        return NewsItem(Novelty.SOURCES, entry, sources) if sources else None

    def _new_event(self, entry: Entry) -> NewsItem | None:
        """An event that older articles tell is new only if most of its sources are."""
        reporting = self._among_all(entry)
        sources = _sources(reporting, self._ids)
        is_new = 2 * len(sources) > reporting.sources
        return NewsItem(Novelty.EVENT, entry, sources) if is_new else None


def _sources(reporting: Reporting, ids: Collection[int]) -> tuple[Account, ...]:
    """Those that only these articles make up."""
    return tuple(
        source[0]
        for press in reporting.presses
        for source in press.accounts
        if all(account.citation.article_id in ids for account in source)
    )


def _accounts(reporting: Reporting) -> Iterator[Account]:
    return (a for press in reporting.presses for source in press.accounts for a in source)


def _telling(entry: Entry, reporting: Reporting) -> set[Citation]:
    return {*entry.citations, *reporting.support, *(a.citation for a in _accounts(reporting))}


def _on_its_figures(reporting: Reporting) -> Iterable[Account]:
    """The latest first, since a count grows."""
    gainsaying = reporting.evidence if reporting.doubt == Doubt.OTHER_FIGURE else ()
    accounts = *_accounts(reporting), *gainsaying
    return sorted(accounts, key=lambda account: account.published or date.min, reverse=True)


def _wording(entry: Entry) -> tuple[str, str]:
    """A machine's wording may garble a figure that its source has right."""
    if entry.citations and (entry.translated_by or entry.written_by) and not entry.edited:
        return entry.citations[0].quote, entry.citations[0].lang
    return entry.text, entry.lang


def _tolls(sentence: str, lang: str) -> dict[Toll, Figure]:
    """Two figures for one toll are of two happenings, and which is meant is not known."""
    figures = figures_in(sentence, lang)
    tolls = [figure.toll for figure in figures]
    return {
        figure.toll: figure
        for figure in figures
        if figure.toll and tolls.count(figure.toll) == 1 and figure.bound != Bound.VAGUE
    }


def _quoting(citation: Citation, beside: Entry) -> Entry:
    text = " ".join(citation.quote.split())
    return Entry(beside.day, text, citation.lang, (citation,)).dated(beside.when)
