"""Draft timelines of one corpus: rank the days, gather candidates, and let a strategy choose."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any

from tlsdesk.domain.corpus.evidence import Corpus
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.methods import TF_IDF, WORD_SUMMARIZERS, Method
from tlsdesk.domain.timeline.timelines import Entry, RunSettings
from tlsdesk.domain.wording import listed
from tlsdesk.engines.translators.service import TranslationService
from tlsdesk.timeline.candidates import Candidate, CandidateFinder, pool_of, translated
from tlsdesk.timeline.date_rankers.learned import RankedDays, rank_learned
from tlsdesk.timeline.date_rankers.registry import rank_days
from tlsdesk.timeline.learning.sentence_features import DescribedDays, describe_sentences
from tlsdesk.timeline.learning.weights import with_lesson
from tlsdesk.timeline.period import Period, choose_length, choose_period
from tlsdesk.timeline.sources import Sources, gather_sources
from tlsdesk.timeline.strategies import STRATEGIES, Days, Stages
from tlsdesk.timeline.summarizers.learned import choose_learned
from tlsdesk.timeline.summarizers.pool import Embed
from tlsdesk.timeline.summarizers.registry import POOL_SUMMARIZERS

# A day is passed over when all that it has to say has been said, so a few are held in reserve.
_RESERVE_SHARE, _RESERVE_DAYS = 0.1, 3
_RANKINGS_KEPT = 4


class Drafter:
    """Work that several drafts of the corpus share is done once."""

    def __init__(self, corpus: Corpus, lesson: Mapping[str, Any], progress: Progress) -> None:
        self._lesson, self._progress = lesson, progress
        # Neither refers to `self`, so a large corpus is freed as soon as the drafter is.
        sources = self.sources = cache(partial(gather_sources, corpus))
        self.finder = cache(lambda *key: CandidateFinder(corpus, sources(*key)))
        self._rank_learned = lru_cache(_RANKINGS_KEPT)(partial(rank_learned, lesson, progress))

    def check(
        self,
        settings: RunSettings,
        method: Method,
        embed: Embed | None,
        service: TranslationService,
    ) -> tuple[str, ...]:
        """Raises if the run could not work. Gives the languages that it would draw on."""
        strategy = STRATEGIES[method.strategy]
        languages = settings.sources if strategy.pools_dates else (settings.target,)
        held = {
            article.lang for article in self.sources(languages, settings.keywords).articles.values()
        }
        _check_feasible(method, held, settings.target, service)
        if embed:
            is_monolingual = method.strategy in ("early", "multilingual-dates")
            embed([(".", lang) for lang in ([settings.target] if is_monolingual else sorted(held))])
        return languages

    def draft(
        self,
        settings: RunSettings,
        method: Method,
        embed: Embed | None,
        service: TranslationService,
    ) -> tuple[list[Entry], Period]:
        """`embed` is None for TF-IDF and for the learned summarizer's built-in encoder."""
        self._progress("Reading the corpus", 0, 0)
        strategy = STRATEGIES[method.strategy]
        languages = self.check(settings, method, embed, service)
        sources = self.sources(languages, settings.keywords)

        self._progress("Ranking dates", 0, 0)
        start, end, left_out = choose_period(sources, settings.start, settings.end)
        length = choose_length(sources, settings, start, end)
        finder = self.finder(languages, settings.keywords)
        in_period = tuple(day for day in sources.days() if start <= day <= end)
        if not in_period:
            raise _nothing_in(start, end)
        is_length_free = not (settings.dates or settings.ratio)
        importance, known, essential = (
            self._rank_learned(finder, settings.target, in_period, length, is_length_free)
            if method.date_ranker == "learned"
            else RankedDays(rank_days(sources, in_period, method))
        )
        is_learned = method.summarizer == "learned"
        wanted, can_skip = length, False
        if is_learned and not strategy.translates_first:
            wanted += round(length * _RESERVE_SHARE) + _RESERVE_DAYS
            if is_length_free and len(importance) >= 2 * length:
                wanted, can_skip = 2 * length, True
        found = (finder.for_day(day, method.candidates, strict=is_learned) for day in importance)
        usable = (
            d
            for d in found
            if any(strategy.uses_other_sentences or c.lang == settings.target for c in d)
        )
        days = list(self._counted("Gathering sentences", usable, wanted))

        choose = partial(self._choose, sources, settings, method, embed, known, can_skip, essential)
        stages = Stages(
            settings.target, choose, partial(translated, service), cache(service.can_translate)
        )
        composed = [day for day in strategy.compose(days, stages) if day]
        chosen = translated(service, (_varied(composed, length) if can_skip else composed)[:length])
        if not chosen:
            raise _nothing_in(start, end)
        most = max(importance[day[0].day] for day in chosen) or 1.0
        entries = (
            replace(c.as_entry(), importance=importance[c.day] / most)
            for day in chosen
            for c in day
        )
        return sorted(entries, key=lambda entry: entry.day), Period(start, end, left_out)

    def _choose(
        self,
        sources: Sources,
        settings: RunSettings,
        method: Method,
        embed: Embed | None,
        known: DescribedDays | None,
        can_skip: bool,
        essential: frozenset[date],
        days: Days,
    ) -> Days:
        filled = [day for day in days if day]
        if method.summarizer == "learned" and filled:
            described = (known and not embed and known.select(filled)) or describe_sentences(
                filled, sources, settings.target, embed, self._progress
            )
            scorer, judge = (with_lesson(name, self._lesson) for name in ("sentences", "soundness"))
            choices = choose_learned(
                described, scorer, judge, settings.sentences, essential, can_skip=can_skip
            )
        else:
            choices = (
                _summarize(list(day), method.summarizer, embed, settings.sentences)
                for day in filled
            )
        counted = iter(list(self._counted("Choosing sentences", choices, len(filled))))
        return [next(counted) if day else [] for day in days]

    def _counted(
        self, stage: str, days: Iterable[list[Candidate]], total: int
    ) -> Iterator[list[Candidate]]:
        for done, day in enumerate(islice(days, total)):
            self._progress(stage, done, total)
            yield day


def _varied(days: Days, length: int) -> Days:
    """Once an article has told half of the timeline, its other days wait for everyone else's."""
    told: Counter[int] = Counter()

    def must_wait(day: Sequence[Candidate]) -> bool:
        told[day[0].article.id] += 1
        return told[day[0].article.id] > length / 2

    return sorted(days, key=must_wait)


def _summarize(day: list[Candidate], name: str, embed: Embed | None, count: int) -> list[Candidate]:
    ranked = (day[row] for row in POOL_SUMMARIZERS[name](pool_of(day, embed)))
    return list(islice(filter(Candidate.is_in_its_language, ranked), count))


def _check_feasible(
    method: Method, languages: set[str], target: str, service: TranslationService
) -> None:
    strategy, others = STRATEGIES[method.strategy], sorted(languages - {target})
    if not strategy.uses_other_sentences and target not in languages:
        raise InputError(
            f"The {method.strategy} strategy needs articles in {language_name(target)}"
        )
    lacking = [
        lang for lang in others if strategy.translates_first and not service.can_translate(lang)
    ]
    if lacking:
        raise InputError(
            f"The {method.strategy} strategy must translate "
            f"{listed(list(map(language_name, lacking)))} into {language_name(target)}; "
            "install the models, or leave those sources out"
        )
    by_words = method.summarizer in WORD_SUMMARIZERS or (
        method.encoder == TF_IDF and method.summarizer != "learned"
    )
    if by_words and method.strategy == "late-tgt" and others:
        raise InputError(
            "The late-tgt strategy compares sentences across languages, which word counts cannot; "
            "choose a summarizer that takes vectors, and an encoder"
        )


def _nothing_in(start: date, end: date) -> InputError:
    period = f"up to {end}" if start == date.min else f"from {start} to {end}"
    return InputError(
        f"The articles say nothing of any day {f'from {start} on' if end == date.max else period}"
    )
