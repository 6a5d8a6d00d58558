"""Work out what a collection would send. Nothing here uses the network or changes the project."""

from dataclasses import replace
from datetime import date, timedelta

from tlsdesk.domain.corpus.collections import (
    MOST_BUDGET,
    CollectPlan,
    CollectRequest,
    NewsSearch,
    Query,
)
from tlsdesk.domain.corpus.keywords import EVERY_LANGUAGE
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE, language_code, language_name
from tlsdesk.domain.timeline.timelines import Status, TimelineKind
from tlsdesk.store.articles import articles
from tlsdesk.store.collection import queue
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import timelines
from tlsdesk.store.topics import keywords, topics
from tlsdesk.workspace.project.topics import OpenProject

MOST_ADDRESSES = 100_000
_MARGIN = timedelta(10)
_ARTICLES_PER_DATE = 10
_USUAL_BUDGET, _USUAL_DAYS = 200, timedelta(30)
_MOST_KEYWORDS_TOGETHER = 5  # As in the thesis. Few articles hold all of a longer list.
_EARLIEST, _LATEST = date(1900, 1, 1), date(2999, 12, 31)


class Planning(OpenProject):
    def usual_search(self, topic: str) -> NewsSearch:
        """The keywords, range and budget that a search has unless it is given others."""
        return _completed(self._project, topic, NewsSearch())

    def usual_feeds(self, topic: str) -> list[str]:
        """The feeds that were last read for the topic."""
        return queue.feeds(self._project, topics.find_topic(self._project, topic) or 0)

    def plan_collection(self, request: CollectRequest, topic: str | None = None) -> CollectPlan:
        """What `collect` would send. The topic may be a new one."""
        from tlsdesk.ingest.web.addresses import checked_url

        if topic is None and not self.topics():
            raise InputError("The project has no topic yet; name one to collect for")
        if topic is None or topics.find_topic(self._project, topic):
            topic = self.topic(topic).name
        if not topic.strip():
            raise InputError("Name the topic to collect for")
        if not (request.search or request.feeds or request.urls):
            raise InputError("There is nothing to collect; give keywords, a feed or an address")
        if len(request.feeds) + len(request.urls) > MOST_ADDRESSES:
            raise InputError(
                f"That is more than the limit of {MOST_ADDRESSES:,} addresses; split it"
            )
        feeds, urls = (
            tuple(dict.fromkeys(map(checked_url, given))) for given in (request.feeds, request.urls)
        )
        search = request.search and _completed(self._project, topic, request.search)
        queries = _queries(search) if search else ()
        return CollectPlan(topic.strip(), CollectRequest(search, feeds, urls), queries)


def _completed(project: Project, topic: str, search: NewsSearch) -> NewsSearch:
    """With what it leaves out taken from the topic, which may not exist yet."""
    topic_id = topics.find_topic(project, topic) or 0
    by_language = _keywords(project, topic_id, search)
    first, last, budget = _usual_settings(project, topic_id)
    if search.first and search.first > last:
        last = max(search.first, date.today())
    if search.last and search.last < first:
        first = max(search.last, _EARLIEST) - _USUAL_DAYS
    most_keywords = max(map(len, map(_wanted, by_language.values())), default=0)
    is_long = most_keywords > _MOST_KEYWORDS_TOGETHER
    return replace(
        search,
        keywords=by_language,
        first=search.first or first,
        last=search.last or last,
        budget=budget if search.budget is None else search.budget,
        match_any=is_long if search.match_any is None else search.match_any,
    )


def _keywords(project: Project, topic_id: int, search: NewsSearch) -> dict[str, tuple[str, ...]]:
    from tlsdesk.text.decoding import tidy

    given = {
        lang and language_code(lang): tuple(
            phrase for phrase in map(tidy, phrases) if any(map(str.isalnum, phrase))
        )
        for lang, phrases in search.keywords.items()
    }
    for_all = given.pop(EVERY_LANGUAGE, ())
    held = [k for k in keywords.read_keywords(project, topic_id) if not k.unreviewed]
    languages = list(given) or [k.lang for k in held if k.lang and not k.excludes]
    if not given and (for_all or not languages or any(not (k.lang or k.excludes) for k in held)):
        languages += articles.coverage(project, topic_id)
    languages = [lang for lang in languages if lang != UNKNOWN_LANGUAGE] or ["en"]
    return {
        lang: given.get(lang)
        or for_all
        or tuple(map(str, keywords.keywords_in_use(project, topic_id, lang)))
        for lang in languages
    }


def _usual_settings(project: Project, topic_id: int) -> tuple[date, date, int]:
    """From the ground truth; else from the last search; else from the articles' own days."""
    truths = [
        [entry.when for entry in timeline.entries if entry.status != Status.REJECTED]
        for header in timelines.timeline_headers(project, topic_id=topic_id)
        if header.kind == TimelineKind.GROUND_TRUTH
        for timeline in [timelines.load_timeline(project, header.id)]
    ]
    if dates := [when for truth in truths for when in truth]:
        first = max(min(when.day for when in dates), _EARLIEST + _MARGIN)
        last = min(max(when.last_day for when in dates), _LATEST - _MARGIN)
        budget = _ARTICLES_PER_DATE * max(len(set(truth)) for truth in truths)
        return first - _MARGIN, last + _MARGIN, min(budget, MOST_BUDGET)
    before = queue.last_search(project, topic_id)
    if before.first and before.last and before.budget:
        return before.first, before.last, before.budget
    days = [day for counts in articles.coverage(project, topic_id).values() for day in counts]
    today = date.today()
    return min(days, default=today - _USUAL_DAYS), max(days, default=today), _USUAL_BUDGET


def _wanted(phrases: tuple[str, ...]) -> list[str]:
    return [phrase for phrase in phrases if not phrase.startswith("-")]


def _queries(search: NewsSearch) -> tuple[Query, ...]:
    from tlsdesk.ingest.web.queries import query_words, windows

    first, last, budget = search.first or _EARLIEST, search.last or _LATEST, search.budget or 0
    if first > last:
        raise InputError(f"The range starts on {first}, after its end on {last}")
    if first < _EARLIEST or last > _LATEST:
        raise InputError(f"The range must lie between {_EARLIEST.year} and {_LATEST.year}")
    if not 1 <= budget <= MOST_BUDGET:
        raise InputError(f"The budget must be from 1 to {MOST_BUDGET:,} articles for a language")
    for lang, phrases in search.keywords.items():
        if not _wanted(phrases):
            raise InputError(f"Give the keywords to search for in {language_name(lang)}")
    return tuple(
        Query(lang, *window, query_words(phrases, match_any=bool(search.match_any)))
        for lang, phrases in search.keywords.items()
        for window in windows(first, last, budget)
    )
