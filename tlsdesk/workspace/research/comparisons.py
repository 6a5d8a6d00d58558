"""Try methods against the ground truth."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.errors import InputError, ModelError
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.comparisons import Statistics, Trial
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.timelines import Timeline, TimelineKind, lines_by_day, to_measure_of
from tlsdesk.evaluate.profiles import profile_named
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.workspace.scores import score
from tlsdesk.workspace.timelines.drafts import Drafts

MAX_TRIALS = 2000


class Comparisons(Drafts):
    def _ground_truths(self, topic: Topic) -> list[Timeline]:
        headers = (h for h in self.timelines(topic.name) if h.kind == TimelineKind.GROUND_TRUTH)
        truths = (self.timeline(header.id) for header in headers)
        return [truth for truth in truths if lines_by_day(truth.entries)]

    def score(self, truth: Timeline, *, progress: Progress = silent) -> dict[str, float]:
        """The topic's method against one ground truth, given only its period and length."""
        if not lines_by_day(truth.entries):
            raise InputError("The ground truth has no entries to score against")
        runs = self._runs(self.topic(truth.topic), progress, taught=False)
        entries, _ = runs.draft(runs.plan(to_measure_of(truth)))
        return score(entries, [truth.entries], truth.lang)

    def compare(
        self,
        methods: Sequence[Method],
        topic: str | None = None,
        *,
        languages: Sequence[str] = (),
        truths: Sequence[int] = (),
        ratio: float | None = None,
        profile: str = "content",
        progress: Progress = silent,
    ) -> Iterator[Trial]:
        """Each method against each ground truth, given only its period and length.

        `languages`, and the ids in `truths`, narrow the ground truths.
        """
        compared = self.topic(topic)
        grid = list(product(self._chosen_truths(compared, languages, truths), methods))
        if len(grid) > MAX_TRIALS:
            raise InputError(f"That makes {len(grid):,} runs, and the limit is {MAX_TRIALS:,}")
        profile_named(profile, "en")
        done, plans = 0, []

        def counting(stage: str, *_: int) -> None:
            progress(f"Run {done + 1} of {len(grid)}: {stage.lower()}", done, len(grid))

        runs = self._runs(compared, counting, taught=False)
        # What cannot run is told first, before any time is spent on the rest.
        for truth, method in grid:
            settings = replace(to_measure_of(truth), method=method)
            settings = settings if ratio is None else replace(settings, dates=None, ratio=ratio)
            try:
                runs.check(plan := runs.plan(settings))
                plans.append((truth, plan))
            except (InputError, ModelError) as error:
                done += 1
                yield Trial(method, truth, (), {}, 0, str(error))
        for truth, plan in plans:
            started = time.perf_counter()
            try:
                entries, _ = runs.draft(plan)
            except (InputError, ModelError) as error:
                yield Trial(plan.method, truth, (), {}, 0, str(error))
            else:
                seconds = time.perf_counter() - started
                scores = score(entries, [truth.entries], truth.lang, profile)
                yield Trial(plan.method, truth, entries, scores, seconds)
            done += 1

    def _chosen_truths(
        self, topic: Topic, languages: Sequence[str], ids: Sequence[int]
    ) -> list[Timeline]:
        languages = [language_code(lang) for lang in languages]
        truths = [t for t in self._ground_truths(topic) if not languages or t.lang in languages]
        if truths := [truth for truth in truths if not ids or truth.id in ids]:
            return truths
        where = f" in {', '.join(map(language_name, languages))}" if languages else ""
        raise InputError(
            f"{topic.name} has no ground truth{where} to compare with; import one first"
        )

    def statistics(self, topic: str | None = None) -> list[Statistics]:
        held = self.topic(topic)
        corpus = StoredCorpus(self._project, held.id)
        articles = list(corpus.articles())
        language = {article.id: article.lang for article in articles}
        days = {(article.lang, article.published) for article in articles if article.published}
        days |= {(language[each.article_id], each.day) for each in corpus.references()}
        truths = {truth.lang: truth for truth in reversed(self._ground_truths(held))}
        rows = []
        for lang in dict.fromkeys([*held.articles_by_language, *truths]):
            count = sum(each == lang for each, _ in days)
            row = Statistics(held.name, lang, held.articles_by_language.get(lang, 0), count)
            if lang in truths:
                size, measure = truths[lang].day_count, to_measure_of(truths[lang])
                period = f"{measure.start} to {measure.end}"
                ratio = round(count / size, 2) or None
                row = Statistics(*row[:4], size, period, measure.sentences, ratio)
            rows.append(row)
        rows.append(Statistics(held.name, "all", held.article_count, len({day for _, day in days})))
        return rows
