"""Work out what a collection would send. Nothing here uses the network or changes the project."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

from tlsdesk.domain.corpus.collections import (
    MOST_BUDGET,
    CollectPlan,
    CollectRequest,
    NewsSearch,
    Query,
    SearchSource,
    Task,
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
_TRIED_AGAIN_FOR = timedelta(7)
_ARTICLES_PER_DATE = 10
_USUAL_BUDGET, _USUAL_DAYS = 200, timedelta(30)
_MOST_KEYWORDS_TOGETHER = 5  # As in the thesis. Few articles hold all of a longer list.
_EARLIEST, _LATEST = date(1900, 1, 1), date(2999, 12, 31)


class Planning(OpenProject):
    def usual_search(self, topic: str, source: SearchSource = SearchSource.GOOGLE) -> NewsSearch:
        """The keywords, range and budget that a search has unless it is given others."""
        return _completed(self._project, topic, NewsSearch(source=source))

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
        if request == CollectRequest(wayback=True):
            if not (dead := self.dead_links(topic)):
                raise InputError(f"The log of {topic} has no dead link to look up")
            return CollectPlan(topic, request, (), dead)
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
        request = CollectRequest(search, feeds, urls, request.wayback)
        return CollectPlan(topic.strip(), request, queries)

    def plan_repeat(self, topic: str | None = None) -> CollectPlan:
        """What `repeat_collection` would send."""
        held = self.topic(topic)
        searches, began = queue.latest_searches(self._project, held.id)
        feeds, search = tuple(self.usual_feeds(held.name)), None
        queries: tuple[Query, ...] = ()
        if searches:
            before, today = queue.last_search(self._project, held.id), date.today()
            # From the last day itself, which may not have been over.
            first = min(before.last or began, began, today)
            search = replace(before, first=first, last=today, source=searches[0].source)
            queries = _in_windows({each.lang: each.title for each in searches}, search)
        elif not feeds:
            raise InputError(f"{held.name} has no search or feed to repeat; collect once first")
        retries = self._recently_unfinished(held.id).total()
        return CollectPlan(held.name, CollectRequest(search, feeds), queries, retries=retries)

    def dead_links(self, topic: str) -> tuple[str, ...]:
        """Those in the topic's log that have not been looked up, as they would be sent."""
        from tlsdesk.ingest.web.wayback import wanted_link

        return tuple(wanted_link(task.url) for task in self._look_ups(topic))

    def _look_ups(self, topic: str) -> list[Task]:
        from tlsdesk.ingest.web.wayback import for_archive

        failed = queue.failed_pages(self._project, topics.find_topic(self._project, topic) or 0)
        return [task for task in map(for_archive, failed) if task]

    def _recently_unfinished(self, topic_id: int) -> Counter[int]:
        """All that waits, and what failed lately: a site that goes on refusing is left alone."""
        left = queue.unfinished(self._project, topic_id)
        recent = queue.collections(self._project, topic_id, date.today() - _TRIED_AGAIN_FOR)
        waiting = queue.unfinished(self._project, topic_id, with_retries=False)
        return Counter({i: count for i, count in left.items() if i in recent or i in waiting})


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
        source=SearchSource(search.source),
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
    # GDELT searches its own English translations.
    english = tuple(map(str, keywords.keywords_in_use(project, topic_id, "en")))
    if search.source == SearchSource.GDELT and _wanted(english):
        for_all = for_all or english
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
    from tlsdesk.ingest.web.queries import query_words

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
    match_any, bracketed = bool(search.match_any), search.source == SearchSource.GDELT
    words = {
        lang: query_words(phrases, match_any=match_any, bracketed=bracketed)
        for lang, phrases in search.keywords.items()
    }
    return _in_windows(words, search)


def _in_windows(words: dict[str, str], search: NewsSearch) -> tuple[Query, ...]:
    from tlsdesk.ingest.web.queries import windows

    periods = windows(search.first or _EARLIEST, search.last or _LATEST, search.budget or 1)
    return tuple(Query(lang, *period, words[lang]) for lang in words for period in periods)
