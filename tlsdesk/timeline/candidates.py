"""The sentences that may tell of a day: those that name it, and the openings of its articles."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

import numpy as np

from tlsdesk.domain.corpus.articles import MentionKind, Precision
from tlsdesk.domain.corpus.evidence import ArticleFacts, Corpus, DayReference, Passage
from tlsdesk.domain.timeline.timelines import Citation, Entry
from tlsdesk.engines.translators.service import Translation, TranslationService
from tlsdesk.text.language import identify_language
from tlsdesk.timeline.sources import Numbers, Sources
from tlsdesk.timeline.write.pool import Embed, Pool

DAYS_AFTER = 2
OPENING_SENTENCES = 5
_MOST_NAMING_SENTENCES = 4
_UNDATED_AGE = 30
_LONGEST_LINK = 4
_KEPT_UP = 14
# So that no summarizer's time or memory grows with the square of a huge day.
_MOST_ARTICLES_A_DAY = 60
# In a larger topic most days are crowded, and half as many articles tell them as well.
_LARGE_TOPIC = 5000


@dataclass(frozen=True, slots=True)
class Candidate:
    day: date
    article: ArticleFacts
    weight: float
    passage: Passage
    references: tuple[DayReference, ...]
    """Every day that the sentence names."""
    text: str
    lang: str
    """Of `text`, which is the passage or its translation."""
    translation: Translation | None = None
    precision: Precision = Precision.DAY

    @property
    def naming(self) -> DayReference | None:
        return next((ref for ref in self.references if ref.day == self.day), None)

    @property
    def age(self) -> int:
        """Days from the event to its telling. An undated article is taken to look back."""
        published = self.article.published
        return (published - self.day).days if published else _UNDATED_AGE

    def is_in_its_language(self) -> bool:
        """Pages carry captions and comments in other languages, which would be mistranslated."""
        return identify_language(self.passage.text, self.article.lang) == self.article.lang

    def as_entry(self) -> Entry:
        article_id, _, start, quote = self.passage
        citation = Citation(article_id, start, start + len(quote), quote, self.article.lang)
        _, route, fault = self.translation or ("", "", "")
        source = self.article.lang if route else ""
        entry = Entry(self.day, self.text, self.lang, (citation,), route, fault)
        return replace(entry, translated_from=source, precision=self.precision, until=self._until())

    def _until(self) -> date | None:
        """As in "on 16 and 17 June", or "on June 16-19"."""
        for first, last in pairwise(self.references):
            between = self.passage.text[first.offset + first.length : last.offset].strip()
            days = (last.day - first.day).days
            is_joined = between in ("-", "–") or (days == 1 and len(between) <= _LONGEST_LINK)
            is_spelt_out = first.kind == last.kind == MentionKind.EXPLICIT and first.offset >= 0
            if first.day == self.day and days > 0 and is_joined and is_spelt_out:
                return last.day
        return None


Day = Sequence[Candidate]
"""In reading order, and all of one day."""


def sentences_about(
    corpus: Corpus, openings: Mapping[int, int], naming: Iterable[DayReference]
) -> Sequence[Passage]:
    """From each listed article, so many opening sentences, and the first few of the `naming`."""
    named: dict[int, dict[int, None]] = defaultdict(dict)
    for reference in naming:
        named[reference.article_id][reference.position] = None
    return corpus.passages(
        {i: {*list(named[i])[:_MOST_NAMING_SENTENCES], *range(openings[i])} for i in openings}
    )


class Candidates:
    """A scope's, by day. No text is read until a day is asked for."""

    def __init__(self, sources: Sources) -> None:
        self.corpus, self.sources = sources.corpus, sources
        self._found: dict[tuple[date, str, bool], Day] = {}
        named = sources.references
        by_day = np.argsort(named.days, kind="stable")
        self._named_days, self._naming_rows = named.days[by_day], named.rows[by_day]
        # A morning paper reports yesterday, and says so in its opening.
        is_recent = (sources.ages >= 0) & (sources.ages <= DAYS_AFTER)
        (telling,) = (is_recent & (named.positions < OPENING_SENTENCES)).nonzero()
        rows, firsts = np.unique(named.rows[telling], return_index=True)
        self._reported = sources.articles.published.copy()
        self._reported[rows] = named.days[telling[firsts]]

    def on(
        self, days: Iterable[date], which: str = "both", *, strict: bool = True
    ) -> Iterator[Day]:
        """`strict` leaves out the openings of articles about another day."""
        for day in days:
            if (day, which, strict) not in self._found:
                self._found[day, which, strict] = self._find(day, which, strict=strict)
            if found := self._found[day, which, strict]:
                yield found

    def _find(self, day: date, which: str, *, strict: bool) -> Day:
        sources, number = self.sources, day.toordinal()
        last = number + (-1 if which == "mentioning" else DAYS_AFTER)
        published = np.arange(*_between(sources.articles.published, number, last))
        if strict:
            published = published[self._reported[published] == number]
        last = number - (which == "published")
        naming = self._naming_rows[slice(*_between(self._named_days, number, last))]
        rows = np.union1d(published, naming)
        most = _MOST_ARTICLES_A_DAY // (2 if len(sources.row_of) > _LARGE_TOPIC else 1)
        best = np.argsort(-sources.articles.weights[rows], kind="stable")[:most]
        articles = sources.facts(sources.articles.ids[rows[np.sort(best)]].tolist())
        opening = set(published.tolist())
        passages = sentences_about(
            self.corpus,
            {i: OPENING_SENTENCES * (sources.row_of[i] in opening) for i in articles},
            (r for i in articles if len(naming) for r in sources.references_of(i) if r.day == day),
        )
        found: dict[str, Candidate] = {}
        for passage in passages:
            candidate = self._candidate(day, article := articles[passage.article_id], passage)
            # A sentence that names only other days is about those.
            is_later_post = candidate.article is not article
            if candidate.naming or not (candidate.references or is_later_post):
                found.setdefault(candidate.text, candidate)
        return list(found.values())

    def reports(self, article_id: int, day: date) -> bool:
        return bool(self._reported[self.sources.row_of[article_id]] == day.toordinal())

    def _candidate(self, day: date, article: ArticleFacts, passage: Passage) -> Candidate:
        named = self.sources.references_of(article.id)
        references = tuple(r for r in named if r.position == passage.position)
        # A live blog grows for some days. A heading further on has more likely lost its year.
        under = [r.day for r in named if r.offset < 0 and r.position <= passage.position][-1:]
        if under and article.published and 0 < (under[0] - article.published).days <= _KEPT_UP:
            article = article._replace(published=under[0])
        text, weight = " ".join(passage.text.split()), self.sources.weight_of(article.id)
        return Candidate(day, article, weight, passage, references, text, article.lang)


def _between(days: Numbers, first: int, last: int) -> list[int]:
    """The ends of the run of these sorted days that lies from the first to the last."""
    return list(days.searchsorted(np.array([first, last + 1], days.dtype)).tolist())


def pool_of(candidates: Sequence[Candidate], embed: Embed | None = None) -> Pool:
    return Pool([(c.text, c.lang) for c in candidates], [c.article.id for c in candidates], embed)


def translated(service: TranslationService, days: Sequence[Day]) -> list[list[Candidate]]:
    """What is in the target language already, or cannot be translated, stays as it is."""
    found = iter(service.translate([(c.text, c.lang) for day in days for c in day]))
    return [
        [
            replace(c, text=new.text, lang=service.target, translation=new)
            if (new := next(found))
            else c
            for c in day
        ]
        for day in days
    ]
