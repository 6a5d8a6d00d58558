"""The default: sentences scored by a fitted model, and chosen so that nothing is said twice."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.methods import STRATEGIES
from tlsdesk.timeline.candidates import Candidate, Candidates, Day
from tlsdesk.timeline.learning.event_features import describe_events
from tlsdesk.timeline.learning.sentence_features import (
    COLUMN,
    SENTENCE_FEATURES,
    DescribedDays,
    describe_sentences,
)
from tlsdesk.timeline.learning.soundness import salience, soundness
from tlsdesk.timeline.learning.weights import with_lesson
from tlsdesk.timeline.months import month_lines
from tlsdesk.timeline.shortening.flaws import is_flawed, words_too_many
from tlsdesk.timeline.write.pool import Matrix
from tlsdesk.timeline.write.writer import Writer

# The model predicts word overlap, which is blind to what makes a line hard to read or misleading.
_UNSOUND_COST, _MINOR_COST, _HOPELESS = 0.04, 0.04, 0.05
_MAIN_EVENT_WORTH = 0.03
# A line that needs no translation has none of a translator's mistakes.
_NATIVE_WORTH, _UNREADABLE_COST = 0.04, 0.1
# From these cosines, lines of neighbouring days tell one event: if one is undated, and if neither.
_NEIGHBOUR_DAYS, _SAME_IF_UNDATED, _SAME_IF_DATED = 2, 0.35, 0.55
_WORD_COST, _FLAW_COST = 0.004, 0.04
_ECHO_FROM, _ECHO_COST, _REPEATS = 0.45, 0.15, 0.8
# One article's slips should not run through a whole timeline where other reports would do.
_SAME_SOURCE_COST, _SAME_SOURCE_LINES = 0.04, 4
_SOUND, _SOUND_FOR_THE_FIRST_DAY, _BETTER_THAN_A_GAP = 0.6, 0.45, 0.35
# The model leans on other reports, which a story's thin ends lack.
_IF_DATED_AND_ON_TOPIC = 0.15
_LEAST_SHARE_KEPT = 0.25
# A day is passed over when all that it has to say has been said, so a few are held in reserve.
_RESERVE_SHARE, _RESERVE_DAYS = 0.1, 3
_MOST_ALTERNATIVES, _SAME_ALTERNATIVE, _DAYS_A_BATCH = 7, 0.9, 30


class LearnedWriter(Writer):
    is_strict = True

    @cached_property
    def _has_reserve(self) -> bool:
        return not STRATEGIES[self.plan.method.strategy].translates_first

    @cached_property
    def _can_skip(self) -> bool:
        """Whether a day that has no sound sentence gets none."""
        story = self.story
        return self._has_reserve and story.is_length_free and len(story.days) >= 2 * story.length

    def wanted(self) -> int:
        length = self.story.length
        reserve = (round(length * _RESERVE_SHARE) + _RESERVE_DAYS) * self._has_reserve
        if not self._can_skip:
            return length + reserve
        weighed = self.ranking.described
        return min(2 * length, len(weighed.rows)) if weighed else 2 * length

    def may_choose(self, lang: str) -> bool:
        """A sound line in another language beats a stray one in the reader's, and beats none."""
        return True

    def choose(self, days: Sequence[Day]) -> Iterator[Day]:
        story, embed, known = self.story, self.plan.embed, self.ranking.described
        described = (known and not embed and known.select(days)) or describe_sentences(
            days,
            describe_events(story.candidates, days, story.progress),
            story.target,
            story.progress,
            embed,
        )
        scores, sound = _scores(described, story.lesson)
        languages = [candidate.lang for candidate in described.candidates]
        foreign = {*languages} - {story.target}
        unreadable = [lang for lang in foreign if not self.plan.service.can_translate(lang)]
        scores -= _UNREADABLE_COST * np.isin(languages, unreadable)
        unfit = _unfit(described, sound, self.ranking.essential) & self._can_skip
        spare = {day[0].day for day in days if self._can_skip} - self.ranking.essential
        per_day = self.plan.settings.sentences
        return _choose(described, scores, sound, unfit | described.is_outvoted, spare, per_day)

    def in_order(self, written: Iterable[Day]) -> list[Day]:
        """Once an article has told half of the timeline, its other days wait for the rest."""
        told: Counter[int] = Counter()

        def must_wait(day: Day) -> bool:
            told[day[0].article.id] += 1
            return self._can_skip and told[day[0].article.id] > self.story.length / 2

        days = sorted(written, key=must_wait)
        if STRATEGIES[self.plan.method.strategy].sentences_from == "target":
            return days
        # A day is worth more than a month, so months only take up the room that is left.
        taken = {day[0].day for day in days}
        months = (m for m in month_lines(self.story, self.plan.scope) if m.day not in taken)
        keywords = self.story.candidates.sources.keyword_pattern
        months = (month for month in months if not is_flawed(month, keywords))
        return days + [[line] for line in islice(months, max(0, self.story.length - len(days)))]


def alternatives(
    candidates: Candidates,
    days: Sequence[date],
    target: str,
    lesson: Mapping[str, Any],
    progress: Progress,
) -> dict[date, list[Candidate]]:
    """Each day's best sentences."""
    found: dict[date, list[Candidate]] = {day: [] for day in days}
    wanted = candidates.on(found)
    while batch := list(islice(wanted, _DAYS_A_BATCH)):
        described = describe_sentences(
            batch, describe_events(candidates, batch, progress), target, progress
        )
        (scores, _), vectors = _scores(described, lesson), described.vectors
        for day, rows in zip(batch, described.rows, strict=True):
            chosen: list[int] = []
            for row in rows.start + np.argsort(-scores[rows], kind="stable"):
                is_new = (vectors[chosen] @ vectors[row]).max(initial=0) < _SAME_ALTERNATIVE
                if is_new and len(chosen) < _MOST_ALTERNATIVES:
                    chosen.append(row)
            found[day[0].day] = [described.candidates[row] for row in chosen]
    return found


def _scores(described: DescribedDays, lesson: Mapping[str, Any]) -> tuple[Matrix, Matrix]:
    """Each sentence's score, and its soundness."""
    features = described.features
    sound = soundness(features, lesson) * ~described.is_outvoted
    scores = with_lesson("sentences", lesson).score(features, SENTENCE_FEATURES)
    scores += _UNSOUND_COST * np.log(sound + _HOPELESS)
    scores += _MINOR_COST * np.log(salience(features, lesson) + _HOPELESS)
    scores += _NATIVE_WORTH * features[:, COLUMN["native"]]
    return scores + _MAIN_EVENT_WORTH * features[:, COLUMN["event_share"]], sound


def _choose(
    described: DescribedDays,
    scores: Matrix,
    sound: Matrix,
    unfit: np.ndarray,
    spare: Collection[date],
    per_day: int,
) -> Iterator[Day]:
    """Earlier days matter more, and have first claim. A `spare` day gets no flawed line."""
    vectors, keywords = described.vectors, described.events.events.sources.keyword_pattern
    said = np.zeros((0, vectors.shape[1]), np.float32)
    cited: Counter[int] = Counter()
    told: list[int] = []
    for rows in described.rows:
        day, events = described.candidates[rows], described.event_of[rows]
        uses = np.array([cited[candidate.article.id] for candidate in day])
        worth = scores[rows] - _SAME_SOURCE_COST * np.minimum(1, uses / _SAME_SOURCE_LINES)
        echoes = (vectors[rows] @ said.T).max(axis=1, initial=0)
        is_told = _is_told_next_door(described, rows, told)
        echoes[unfit[rows] | is_told] = 1
        if is_told[worth.argmax()]:  # The day owes its rank to that event.
            echoes[sound[rows] < _SOUND] = 1
        chosen: list[int] = []
        measured: set[int] = set()
        while len(chosen) < per_day and (echoes < _REPEATS).any():
            fresh = worth - _ECHO_COST * (echoes - _ECHO_FROM).clip(min=0)
            best = int(np.where(echoes < _REPEATS, fresh, -np.inf).argmax())
            if best not in measured:  # Shortening is slow, so only a leader is tried.
                measured.add(best)
                worth[best] -= _WORD_COST * words_too_many(day[best])
                if is_flawed(day[best], keywords):
                    worth[best] -= _FLAW_COST
                    echoes[best] += day[best].day in spare
                continue
            echoes[best] = 1
            if day[best].is_in_its_language():
                chosen.append(best)
                # A day's next line is for its next event, if it has one.
                worth -= _MAIN_EVENT_WORTH * (events == events[best])
                echoes = np.maximum(echoes, vectors[rows] @ vectors[rows][best])
        said = np.vstack([said, vectors[rows][chosen]])
        told += (rows.start + row for row in chosen)
        cited.update({day[row].article.id for row in chosen})
        yield [day[row] for row in chosen]


def _is_told_next_door(described: DescribedDays, rows: slice, told: Sequence[int]) -> np.ndarray:
    """Which of a day's sentences tell what a line of a neighbouring day already does."""
    events, candidates = described.events.events, described.candidates
    day = candidates[rows.start].day
    near = [row for row in told if abs((candidates[row].day - day).days) <= _NEIGHBOUR_DAYS]
    own, other = described.reports[rows], described.reports[near]
    by_words = events.placed[own] @ events.placed[other].T
    by_event = events.centres[events.event_of[own]] @ events.centres[events.event_of[other]].T
    are_dated = np.outer(events.names_day[own], events.names_day[other]) > 0
    is_same = np.where(
        are_dated, by_words > _SAME_IF_DATED, np.maximum(by_words, by_event) > _SAME_IF_UNDATED
    )
    return np.asarray(is_same.any(axis=1))


def _unfit(described: DescribedDays, sound: Matrix, essential: frozenset[date]) -> np.ndarray:
    """The bar is lower for the days that matter most, and for a corpus where few days clear it."""
    best = np.array([sound[rows].max() for rows in described.rows])
    usual = min(_SOUND, float(np.quantile(best, 1 - _LEAST_SHARE_KEPT)))
    least = np.interp(range(len(best)), [0, len(best) / 2], [_SOUND_FOR_THE_FIRST_DAY, _SOUND])
    is_essential = np.array(
        [described.candidates[r.start].day in essential for r in described.rows]
    )
    least[is_essential] = _BETTER_THAN_A_GAP
    sizes = [rows.stop - rows.start for rows in described.rows]
    bars = np.repeat(np.minimum(usual, np.maximum(least, best)), sizes)
    is_plain = described.features[:, [COLUMN["explicit"], COLUMN["keywords"]]].all(axis=1)
    is_all_there_is = np.repeat(is_essential & (best < _BETTER_THAN_A_GAP), sizes)
    return np.asarray(sound < np.where(is_plain & is_all_there_is, _IF_DATED_AND_ON_TOPIC, bars))
