"""Draft timelines of one corpus: from a scope, to its events, to their ranking, to the lines."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any

from tlsdesk.domain.corpus.evidence import Corpus
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.methods import DATE_RANKERS, STRATEGIES, SUMMARIZERS, TF_IDF
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.domain.wording import listed
from tlsdesk.timeline.candidates import Candidate, Candidates, Day, translated
from tlsdesk.timeline.period import Period, choose_length, choose_period
from tlsdesk.timeline.shortening.entries import entry_of, shortened
from tlsdesk.timeline.sources import Sources
from tlsdesk.timeline.stages import Plan, Story, registered
from tlsdesk.timeline.write.strategies import Days, Steps
from tlsdesk.timeline.write.writer import Writer

_RANKINGS_KEPT = 8
# SQLite writes 15 digits into JSON, so undo would change a longer number.
_DIGITS = 10


class Drafter:
    """Work that several drafts of the corpus share is done once."""

    def __init__(
        self,
        corpus: Corpus,
        gather: Callable[[Scope], Sources],
        lesson: Mapping[str, Any],
        progress: Progress,
    ) -> None:
        self.corpus, self.lesson, self._progress = corpus, lesson, progress
        # Neither refers to `self`, so a large corpus is freed as soon as the drafter is.
        self._candidates = cache(lambda scope: Candidates(gather(scope)))
        self._rank = lru_cache(_RANKINGS_KEPT)(lambda code, story: registered("rank", code)(story))

    def candidates(self, scope: Scope) -> Candidates:
        """Of any period."""
        return self._candidates(replace(scope, start=None, end=None))

    def check(self, plan: Plan) -> Candidates:
        """Raises if the run could not work. Gives the sentences that it would draw on."""
        strategy, target, scope = STRATEGIES[plan.method.strategy], plan.settings.target, plan.scope
        candidates = self.candidates(
            scope if strategy.dates_from == "all" else replace(scope, languages=(target,))
        )
        held = set(candidates.sources.languages)
        _check_feasible(plan, held)
        if plan.embed:
            languages = [target] if strategy.compares == "target" else sorted(held)
            plan.embed([(".", lang) for lang in languages])
        return candidates

    def draft(self, plan: Plan) -> tuple[list[Entry], Period]:
        settings, method = plan.settings, plan.method
        self._progress("Reading the corpus", 0, 0)
        candidates = self.check(plan)

        self._progress("Ranking dates", 0, 0)
        period = choose_period(candidates.sources, plan.scope.start, plan.scope.end)
        days = tuple(day for day in candidates.sources.days if period.start <= day <= period.end)
        if not days:
            raise _nothing_in(period)
        length = choose_length(candidates.sources, settings, len(days))
        is_length_free = not (settings.dates or settings.ratio)
        story = Story(
            *(candidates, settings.target, days, length, is_length_free),
            *(method.edge_weight, method.threshold, self.lesson, self._progress),
        )
        ranking = self._rank(DATE_RANKERS[method.date_ranker].code, story)

        summarizer = SUMMARIZERS[method.summarizer]
        kind = registered("write", summarizer.code) if summarizer.takes == "events" else Writer
        written = self._write(kind(plan, story, ranking))[:length]
        chosen = sorted((c for day in written for c in day), key=lambda c: c.day)
        if not chosen:
            raise _nothing_in(period)
        if method.shortens and not settings.verbatim:
            chosen = self.shortened(chosen)
        importance = [ranking.importance.get(c.day, 0.0) for c in chosen]
        most, in_target = max(importance) or 1.0, translated(plan.service, [chosen])[0]
        return [
            replace(entry_of(c, shown), importance=round(worth / most, _DIGITS))
            for c, shown, worth in zip(chosen, in_target, importance, strict=True)
        ], period

    def shortened(self, chosen: Sequence[Candidate]) -> list[Candidate]:
        return shortened(self.corpus, chosen)

    def _write(self, writer: Writer) -> list[Day]:
        method, service, story = writer.plan.method, writer.plan.service, writer.story
        strategy = STRATEGIES[method.strategy]

        def choose(days: Days) -> Days:
            filled = [day for day in days if day]
            choices = writer.choose(filled) if filled else ()
            chosen = iter(self._counted("Choosing sentences", choices, len(filled)))
            return [next(chosen) if day else [] for day in days]

        found = story.candidates.on(
            writer.ranking.importance, method.candidates, strict=writer.is_strict
        )
        if strategy.sentences_from == "target":
            found = (day for day in found if any(c.lang == story.target for c in day))
        days = self._counted("Gathering sentences", found, writer.wanted())
        steps = Steps(story.target, choose, partial(translated, service), cache(writer.may_choose))
        compose = registered("write", f"strategies:{strategy.code}")
        return writer.in_order(filter(None, compose(days, steps)))

    def _counted(self, stage: str, days: Iterable[Day], total: int) -> list[Day]:
        taken: list[Day] = []
        for day in islice(days, total):
            self._progress(stage, len(taken), total)
            taken.append(day)
        return taken


def _check_feasible(plan: Plan, languages: set[str]) -> None:
    method, target, service = plan.method, plan.settings.target, plan.service
    strategy, others = STRATEGIES[method.strategy], sorted(languages - {target})
    if strategy.sentences_from == "target" and target not in languages:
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
    takes = SUMMARIZERS[method.summarizer].takes
    by_words = takes == "words" or (takes == "vectors" and method.encoder == TF_IDF)
    if by_words and strategy.compares == "across" and others:
        raise InputError(
            f"The {method.strategy} strategy compares sentences across languages, "
            "which word counts cannot; choose a summarizer that takes vectors, and an encoder"
        )


def _nothing_in(empty: Period) -> InputError:
    start, end, _ = empty
    period = f"up to {end}" if start == date.min else f"from {start} to {end}"
    return InputError(
        f"The articles say nothing of any day {f'from {start} on' if end == date.max else period}"
    )
