"""The sentences that could stand for a day: those that name it, and that day's opening ones."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from tlsdesk.domain.evidence import ArticleFacts, Corpus, DayReference, Passage
from tlsdesk.timeline.sources import Sources

_OPENING_SENTENCES = 5
_MOST_ARTICLES_A_DAY = 150


@dataclass(frozen=True, slots=True)
class Candidate:
    day: date
    article: ArticleFacts
    weight: float
    passage: Passage
    references: tuple[DayReference, ...]
    """Every day that the sentence names."""

    @property
    def names_its_day(self) -> bool:
        return any(reference.day == self.day for reference in self.references)


class CandidateFinder:
    def __init__(self, corpus: Corpus, sources: Sources) -> None:
        self._corpus, self._sources = corpus, sources
        self._published: dict[date, list[int]] = defaultdict(list)
        self._naming: dict[date, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
        for article in sources.articles.values():
            if article.published:
                self._published[article.published].append(article.id)
            for reference in sources.references[article.id]:
                self._naming[reference.day][article.id].add(reference.position)

    def for_day(self, day: date) -> list[Candidate]:
        naming = self._naming.get(day, {})
        reporting = [
            article_id
            for article_id in self._published_around(day)
            if self._day_reported(article_id) == day
        ]
        chosen = sorted(
            dict.fromkeys([*reporting, *naming]), key=lambda i: -self._sources.weights[i]
        )[:_MOST_ARTICLES_A_DAY]
        opening = dict.fromkeys(reporting, range(_OPENING_SENTENCES))
        positions = {i: {*naming.get(i, ()), *opening.get(i, ())} for i in chosen}
        found = (self._candidate(day, passage) for passage in self._corpus.passages(positions))
        # A sentence that names only other days is about those.
        return [c for c in found if c.names_its_day or not c.references]

    def _published_around(self, day: date) -> Sequence[int]:
        following = day + timedelta(days=1) if day < date.max else day
        return [*self._published.get(day, ()), *self._published.get(following, ())]

    def _day_reported(self, article_id: int) -> date | None:
        """A morning paper reports yesterday, and says so in its opening."""
        published = self._sources.articles[article_id].published
        for reference in self._sources.references[article_id]:
            if reference.position >= _OPENING_SENTENCES:
                break
            if published and 0 <= (published - reference.day).days <= 1:
                return reference.day
        return published

    def _candidate(self, day: date, passage: Passage) -> Candidate:
        sources, article_id = self._sources, passage.article_id
        references = (r for r in sources.references[article_id] if r.position == passage.position)
        return Candidate(
            day,
            sources.articles[article_id],
            sources.weights[article_id],
            passage,
            tuple(references),
        )
