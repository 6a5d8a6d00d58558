"""Events: the sentences and headlines, from any article and language, that tell of one happening.

Some thousands are weighed in a run, so they are held as arrays: one row a report, or one an event.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from tlsdesk.domain.corpus.evidence import Passage
from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.engines.encoders.embedder import from_bytes
from tlsdesk.engines.encoders.protocol import Vectors, unit_rows
from tlsdesk.text.folding import fold
from tlsdesk.timeline.candidates import DAYS_AFTER, Candidate, Candidates, Day
from tlsdesk.timeline.grouping import group
from tlsdesk.timeline.witnesses import Rows, Witnesses, summed
from tlsdesk.timeline.write.pool import Matrix

HEADLINE = -1
"""A headline's position among its article's sentences."""
# The cosines from which the events of two days are the same.
_ONE_EVENT, _LATE_REPORT = 0.7, 0.55
_LEAD_SENTENCES = 3
_MOST_RIVALS = 2000
_ROWS_AT_A_TIME = 500
# Of two events that a sentence fits equally well, it more likely tells of the better known.
_FAME = 0.03
_UNDATED_VOTE = 0.4
_USUAL_SLIP_DAYS, _STALE_DAYS = 7, 3
# Several sources do not make one slip: theirs is a like event, as a protest's second day is.
_NO_SLIP = 1.5
_STORY_DOUBT = 3.0


class Events:
    """Those of some days. A report is one of a day's sentences, or a headline of that day."""

    def __init__(self, candidates: Candidates, days: Sequence[Day], progress: Progress) -> None:
        self.candidates, self.sources = candidates, candidates.sources
        self.days = {day[0].day: day for day in days}
        told = [[*day, *_headlines(candidates, day)] for day in days]
        self.reports = [report for day in told for report in day]
        ends = pairwise(accumulate(map(len, told), initial=0))
        self.rows = {day[0].day: slice(*span) for day, span in zip(days, ends, strict=True)}
        texts = [report.text for report in self.reports]
        self.folded = fold("\n".join(texts)).split("\n")
        progress("Finding events", 0, len(days))
        self.vectors = builtin_encoder().encode(texts, "")
        self.placed = self.sources.space.place(self.vectors)
        self.weights = self._each(lambda report: report.weight)
        self.positions = self._each(lambda report: report.passage.position)
        self.names_day = self._each(lambda report: report.naming is not None)
        self.ages = self._each(lambda report: report.age)

        # A short sentence shares few words with its counterparts, but their articles share many.
        opens = (self.positions < _LEAD_SENTENCES) & (self.ages >= 0) & (self.ages <= DAYS_AFTER)
        articles = self.sources.space.place(from_bytes([r.article.vector for r in self.reports]))
        in_context = unit_rows(self.placed + articles * opens[:, None])
        self.event_of = np.zeros(len(texts), np.intp)
        self.count = 0
        for done, rows in enumerate(self.rows.values()):
            progress("Finding events", done, len(days))
            self.event_of[rows] = self.count + group(in_context[rows])
            self.count = int(self.event_of[rows].max()) + 1

        self.has_keyword = np.array(
            [bool(self.sources.keyword_pattern.search(t)) for t in self.folded]
        )
        self._articles = Witnesses([report.article for report in self.reports])
        self.ordinals = np.zeros(self.count, np.int64)
        self.ordinals[self.event_of] = self._each(lambda report: report.day.toordinal())
        self.centres = unit_rows(summed(self.event_of, self.weights, self.placed, self.count))
        self.witnesses = self.tally(1)

    def _each(self, value: Callable[[Candidate], float]) -> Matrix:
        return np.fromiter(map(value, self.reports), float)

    def tally(self, votes: ArrayLike) -> Matrix:
        """For each event, its independent sources among the reports that vote. No forecast does."""
        counted = self.weights * (self.ages >= 0) * np.asarray(votes)
        return self._articles.tally(self.event_of, counted, self.count)

    def mean(self, values: Matrix) -> Matrix:
        """For each event, over its reports."""
        return np.bincount(self.event_of, self.weights * values) / np.bincount(
            self.event_of, self.weights
        )

    @cached_property
    def on_story(self) -> Matrix:
        """For each report, from 0 to 1: how far it reads like the articles rich in keywords.

        An article on Yemen also tells of Tunisia, but Tunisia is told of more where Yemen is not.
        """
        article = self._articles.rows
        others = np.bincount(article)[article] - 1
        uses = np.bincount(article, self.has_keyword)[article] - self.has_keyword
        share = self.has_keyword.mean()
        placed = self.placed - self.placed.mean(axis=0)
        doubt = _STORY_DOUBT * len(placed) / placed.shape[1] * np.eye(placed.shape[1])
        liking = placed @ np.linalg.solve(
            placed.T @ placed + doubt, placed.T @ ((uses + share) / (others + 1) - share)
        ).astype(np.float32)
        return np.asarray(expit(2 * liking / (liking.std() + 1e-6)), float)

    def told_before(self, day: slice) -> Matrix:
        """For each of a day's reports, how near it is to what led or was dated just before."""
        ordinals, articles = self.ordinals[self.event_of], self._articles.rows
        gaps = ordinals[day.start] - ordinals
        is_stated = (self.ages >= 0) & ((self.names_day > 0) | (self.positions <= 0))
        earlier = np.flatnonzero((gaps > 0) & (gaps <= _STALE_DAYS) & is_stated)
        near = self.placed[day] @ self.placed[earlier].T
        return np.asarray((near * (articles[day, None] != articles[earlier])).max(1, initial=0))

    @cached_property
    def _rivals(self) -> Rows:
        """The best known of the events that something dates or leads with, in order of time."""
        stated = self.tally(np.maximum(self.names_day, self.positions <= 0))
        best = np.argsort(-stated, kind="stable")[: min(_MOST_RIVALS, np.count_nonzero(stated))]
        return best[np.argsort(self.ordinals[best], kind="stable")]

    def nearest(
        self, placed: Vectors, may_be: Callable[[slice, Rows], NDArray[np.bool_]]
    ) -> tuple[Rows, Matrix]:
        """Each vector's event and its cosine, or 0 for none. `may_be` says which it may have."""
        rivals = self._rivals
        events, cosines = np.zeros(len(placed), np.intp), np.zeros(len(placed))
        fame = (_FAME * np.log(self.witnesses[rivals] + 0.05)).astype(np.float32)
        for first in range(0, len(placed), _ROWS_AT_A_TIME):
            rows = slice(first, first + _ROWS_AT_A_TIME)
            allowed = may_be(rows, rivals)
            if len(used := np.flatnonzero(allowed.any(axis=0))):
                near = (placed[rows] @ self.centres[rivals[used]].T) * allowed[:, used]
                best = np.where(near > 0, near + fame[used], -1).argmax(axis=1)
                events[rows], cosines[rows] = rivals[used[best]], near[np.arange(len(best)), best]
        return events, cosines.clip(min=0)

    @cached_property
    def twins(self) -> tuple[Rows, Matrix]:
        """For each event, the nearest that has more votes for a day that it may be a slip for."""
        # To name the day says more than to be published on it. A tie goes to the earlier day.
        ordinals = self.ordinals
        votes = self.tally(np.maximum(self.names_day, _UNDATED_VOTE)).round(3) - 1e-10 * ordinals

        def is_better_dated(rows: slice, rivals: Rows) -> NDArray[np.bool_]:
            gaps = ordinals[rows, None] - ordinals[rivals]
            return np.asarray(_may_be_a_slip(gaps) & (votes[rivals] > votes[rows, None]))

        return self.nearest(self.centres, is_better_dated)

    @cached_property
    def is_outvoted(self) -> NDArray[np.bool_]:
        """For each event, whether it is another one misdated, and so must not be told itself."""
        twins, cosines = self.twins
        dating = self.tally(self.names_day)
        # What nothing dates is only a late report, which need not be worded so much alike.
        least = np.where((dating[twins] > 0) & (dating == 0), _LATE_REPORT, _ONE_EVENT)
        return np.asarray((cosines >= least) & (dating < _NO_SLIP))


def _may_be_a_slip(gaps: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Whether days so far apart could be one, by a late report, a wrong weekday or a wrong year."""
    gaps = np.abs(gaps)
    return np.asarray(((gaps > 0) & (gaps <= _USUAL_SLIP_DAYS)) | (gaps == 365) | (gaps == 366))


def _headlines(candidates: Candidates, day: Day) -> Iterable[Candidate]:
    """An article with no headline has its opening words for a title, which add nothing."""
    for first in {sentence.article.id: sentence for sentence in reversed(day)}.values():
        article, title = first.article, " ".join(first.article.title.split())
        is_own = not first.text.startswith(title.removesuffix("…"))
        if is_own and candidates.reports(article.id, first.day):
            passage = Passage(article.id, HEADLINE, 0, title)
            yield Candidate(first.day, article, first.weight, passage, (), title, article.lang)
