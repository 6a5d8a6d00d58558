"""Say what imports added to each timeline, and take it in."""

from dataclasses import replace
from datetime import date, datetime

from tlsdesk.domain.days import as_day
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.news import News, NewsItem
from tlsdesk.domain.timeline.timelines import Entry, Novelty, Status, latest_runs
from tlsdesk.store.imports import arrivals, log
from tlsdesk.store.imports.fresh_corpus import without_copies
from tlsdesk.store.timelines import entries, timelines
from tlsdesk.workspace.timelines.entries import Curating


class Newsroom(Curating):
    def news(
        self, topic: str | None = None, *, since: date | None = None, progress: Progress = silent
    ) -> list[News]:
        """For each timeline that the latest import, or those made from a day on, may add to.

        No timeline is changed. A topic's first articles are no news.
        """
        project, topic_id = self._project, self._topic_id(topic)
        imports, found = self._imports(topic_id, since), list[News]()
        for held in (t for t in self.topics() if topic_id in (None, t.id)):
            headers = latest_runs(timelines.timeline_headers(project, topic_id=held.id))
            brought = arrivals.article_ids(project, held.id, imports) if headers else []
            if 0 < len(brought) < held.article_count:
                from tlsdesk.workspace.news.reading import TopicNews

                new = TopicNews(project, held, without_copies(project, held.id, brought), progress)
                found += (new.of(timelines.load_timeline(project, each.id)) for each in headers)
        return found

    def _imports(self, topic_id: int | None, since: date | None) -> list[int]:
        if since is None:
            return list(filter(None, [arrivals.latest_import(self._project, topic_id)]))
        first, made = as_day(since), log.past_imports(self._project)
        return [i.id for i in made if datetime.fromisoformat(i.made).astimezone().date() >= first]

    def judge_news(self, news: News, item: NewsItem, status: Status) -> NewsItem:
        """Gives the item as it then stands.

        A new event joins the timeline with that verdict. To accept sources cites them, and to
        accept a figure also marks the entry as disputed.
        """
        entry, cited = item.entry, [account.citation for account in item.accounts]

        def citing(stored: Entry) -> Entry:
            stored = replace(stored, citations=tuple(dict.fromkeys([*stored.citations, *cited])))
            return replace(stored, status=Status.DISPUTED) if item.figures else stored

        if not entry.id:
            new = replace(entry, status=status, drafted_day=entry.day)
            entry = replace(entry, id=self.add_entries(news.timeline.id, [new])[0])
        elif item.kind == Novelty.EVENT:
            self.set_status(entry, status)
        elif status == Status.ACCEPTED:
            self._check_quotes(cited)
            self._revise("Dispute" if item.figures else "Cite", [entry], citing)
        else:
            raise InputError("New sources and figures can only be accepted, or left as they are")
        return replace(item, entry=entries.load_entry(self._project, entry.id)[1])
