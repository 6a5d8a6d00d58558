"""Score timelines, and try methods against the ground truth."""

import csv
import io
import time
from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields, replace
from itertools import product
from pathlib import Path

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.errors import InputError, ModelError
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.comparisons import METRICS, AlignedDay, Statistics, Trial
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.timelines import (
    Entry,
    RunSettings,
    Timeline,
    TimelineKind,
    lines_by_day,
    to_measure_of,
)
from tlsdesk.evaluate import rouge
from tlsdesk.evaluate.profiles import profile_named
from tlsdesk.evaluate.side_by_side import align_days
from tlsdesk.export.files import whole_file
from tlsdesk.ingest.timelines.files import read_timeline_file
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import timelines
from tlsdesk.workspace.timelines.drafts import TopicRuns

MAX_TRIALS = 2000


def score(
    entries: Sequence[Entry],
    references: Sequence[Sequence[Entry]],
    lang: str,
    profile: str = "content",
) -> dict[str, float]:
    system, truths = lines_by_day(entries), [lines_by_day(truth) for truth in references]
    if not system or not all(truths):
        return dict.fromkeys(METRICS, 0.0)
    return rouge.score(system, truths, profile_named(profile, language_code(lang)))


def score_files(
    system: Path, references: Sequence[Path], lang: str, profile: str = "content"
) -> dict[str, float]:
    lang = language_code(lang)
    ours = read_timeline_file(system, lang)
    if len(ours) != 1:
        raise InputError(f"{system} holds {len(ours)} timelines; only a reference may hold several")
    return score(
        ours[0], [t for path in references for t in read_timeline_file(path, lang)], lang, profile
    )


def side_by_side(entries: Sequence[Entry], truth: Timeline) -> list[AlignedDay]:
    return align_days(lines_by_day(entries), lines_by_day(truth.entries))


def score_method(
    project: Project, topic: Topic, truth: Timeline, progress: Progress
) -> dict[str, float]:
    if not lines_by_day(truth.entries):
        raise InputError("The ground truth has no entries to score against")
    entries, _ = TopicRuns(project, topic, progress, taught=False).run(to_measure_of(truth))
    return score(entries, [truth.entries], truth.lang)


def ground_truths(project: Project, topic: Topic) -> list[Timeline]:
    headers = timelines.timeline_headers(project, topic_id=topic.id)
    truths = (
        timelines.load_timeline(project, h.id)
        for h in headers
        if h.kind == TimelineKind.GROUND_TRUTH
    )
    return [truth for truth in truths if lines_by_day(truth.entries)]


def compare(
    project: Project,
    topic: Topic,
    methods: Sequence[Method],
    languages: Sequence[str],
    truth_ids: Sequence[int],
    ratio: float | None,
    profile: str,
    progress: Progress,
) -> Iterator[Trial]:
    languages = [language_code(lang) for lang in languages]
    truths = [t for t in ground_truths(project, topic) if not languages or t.lang in languages]
    truths = [truth for truth in truths if not truth_ids or truth.id in truth_ids]
    if not truths:
        where = f" in {', '.join(map(language_name, languages))}" if languages else ""
        raise InputError(
            f"{topic.name} has no ground truth{where} to compare with; import one first"
        )
    grid = list(product(truths, methods))
    if len(grid) > MAX_TRIALS:
        raise InputError(f"That makes {len(grid):,} runs, and the limit is {MAX_TRIALS:,}")
    profile_named(profile, "en")
    done = 0
    runs = TopicRuns(
        project,
        topic,
        lambda stage, *_: progress(
            f"Run {done + 1} of {len(grid)}: {stage.lower()}", done, len(grid)
        ),
        taught=False,
    )

    def settings_for(truth: Timeline, method: Method) -> RunSettings:
        settings = replace(to_measure_of(truth), method=method)
        return settings if ratio is None else replace(settings, dates=None, ratio=ratio)

    # What cannot run is told first, before any time is spent on the rest.
    cells = [(truth, method, settings_for(truth, method)) for truth, method in grid]
    refusals = [_refusal(runs, *cell) for cell in cells]
    yield from filter(None, refusals)
    for cell, refusal in zip(cells, refusals, strict=True):
        if not refusal:
            yield _trial(runs, *cell, profile)
        done += 1


def _refusal(
    runs: TopicRuns, truth: Timeline, method: Method, settings: RunSettings
) -> Trial | None:
    try:
        runs.check(settings)
    except (InputError, ModelError) as error:
        return Trial(method, truth, (), {}, 0, str(error))
    return None


def _trial(
    runs: TopicRuns, truth: Timeline, method: Method, settings: RunSettings, profile: str
) -> Trial:
    started = time.perf_counter()
    try:
        entries, _ = runs.run(settings)
    except (InputError, ModelError) as error:
        return Trial(method, truth, (), {}, 0, str(error))
    seconds = time.perf_counter() - started
    scores = score(entries, [truth.entries], truth.lang, profile)
    return Trial(method, truth, entries, scores, seconds)


def trials_as_csv(trials: Sequence[Trial]) -> str:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(
        [
            "topic",
            "lang",
            "truth_id",
            *(f.name for f in fields(Method)),
            *METRICS,
            "seconds",
            "problem",
        ]
    )
    for trial in trials:
        scores = (f"{trial.scores[name]:.4f}" if trial.scores else "" for name in METRICS)
        # A spreadsheet would run a name that starts like a formula.
        topic = (
            f"'{trial.truth.topic}"
            if trial.truth.topic.startswith(tuple("=+-@\t"))
            else trial.truth.topic
        )
        writer.writerow(
            [
                topic,
                trial.truth.lang,
                trial.truth.id,
                *astuple(trial.method),
                *scores,
                f"{trial.seconds:.2f}",
                trial.problem,
            ]
        )
    return table.getvalue()


def check_csv(path: Path) -> None:
    if path.suffix.casefold() != ".csv" or not path.parent.is_dir():
        raise InputError(f"{path}: the name must end in .csv, in a folder that exists")


def save_trials(trials: Sequence[Trial], path: Path) -> None:
    check_csv(path)
    with whole_file(path) as file:
        file.write(trials_as_csv(trials).encode("utf-8-sig"))


def statistics(project: Project, topic: Topic) -> list[Statistics]:
    corpus = StoredCorpus(project, topic.id)
    articles = {article.id: article for article in corpus.articles()}
    days = {(article.lang, article.published) for article in articles.values() if article.published}
    days |= {
        (articles[reference.article_id].lang, reference.day) for reference in corpus.references()
    }
    truths = {truth.lang: truth for truth in reversed(ground_truths(project, topic))}
    rows = []
    for lang in dict.fromkeys([*topic.articles_by_language, *truths]):
        count = sum(language == lang for language, _ in days)
        row = Statistics(topic.name, lang, topic.articles_by_language.get(lang, 0), count)
        if lang in truths:
            size, measure = truths[lang].day_count, to_measure_of(truths[lang])
            row = Statistics(
                *row[:4],
                size,
                f"{measure.start} to {measure.end}",
                measure.sentences,
                round(count / size, 2) or None,
            )
        rows.append(row)
    return [
        *rows,
        Statistics(topic.name, "all", topic.article_count, len({day for _, day in days})),
    ]
