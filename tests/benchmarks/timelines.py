"""Score and time drafts against journalists' timelines.

For each reference, a run is told the topic, its keywords, the language, the first and last date,
the number of dates and the mean number of lines a date. It sees nothing else of any reference,
and its weights are fitted afresh without its topic, in any corpus or language.
"""

import json
import tempfile
from contextlib import closing
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from statistics import mean

from tests.benchmarks.common import arguments, fitting, print_row, scorer, timed
from tlsdesk.domain.timeline.timelines import lines_by_day, to_measure_of
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import lessons
from tlsdesk.workspace import RunSettings, Workspace

METRICS = ("date_f1", "align_r1", "align_r2")


def references(workspace):
    """With whether the topic has articles in the reference's own language."""
    for header in reversed(workspace.timelines()):
        if header.kind == "ground truth":
            topic = workspace.topic(header.topic)
            is_native = topic.articles_by_language.get(header.lang, 0) > topic.article_count / 20
            yield workspace.timeline(header.id), is_native


def benchmark(path, score, weights_without):
    print_row(
        path.stem, "language", *METRICS, "s untranslated", *(f"unguided {m}" for m in METRICS)
    )
    groups = {}
    with Workspace(path) as workspace, closing(Project(path)) as project:
        for reference, is_native in list(references(workspace)):
            topic, lang, settings = reference.topic, reference.lang, to_measure_of(reference)
            with project.transaction():
                lessons.add_lesson(project, weights_without(topic))
            unguided = RunSettings(lang)
            if not is_native:
                others = tuple(set(workspace.topic(topic).articles_by_language) - {lang})
                settings, unguided = (replace(s, sources=others) for s in (settings, unguided))
            _, seconds = timed(workspace.draft, replace(settings, translator="none"), topic)
            guided, free = (
                score(
                    lines_by_day(workspace.draft(s, topic).entries),
                    lines_by_day(reference.entries),
                    lang,
                )
                for s in (settings, unguided)
            )
            row = [*(guided[m] for m in METRICS), seconds, *(free[m] for m in METRICS)]
            print_row(topic, lang, *row)
            groups.setdefault("mean" if is_native else "mean, translated only", []).append(row)
    for name, rows in groups.items():
        print_row(name, f"{len(rows)} timelines", *map(mean, zip(*rows, strict=True)))


def landmarks(path, folder, weights_without):
    """How many of the days that several journalists agree on a default draft holds."""
    print_row("landmarks", "language", "held", "of", "days drafted")
    with Workspace(path) as workspace, closing(Project(path)) as project:
        for file in sorted(folder.glob("*.jsonl")):
            days = {json.loads(line)["date"] for line in file.read_text("utf-8").splitlines()}
            with project.transaction():
                lessons.add_lesson(project, weights_without(file.stem))
            for lang in ("es", "fr", "it"):
                drafted = workspace.draft(RunSettings(lang), file.stem)
                held = days & {str(entry.day) for entry in drafted.entries}
                print_row(file.stem, lang, len(held), len(days), drafted.day_count)


def main():
    data = arguments(__doc__).parse_args().data
    fit = fitting()
    with tempfile.TemporaryDirectory() as scratch:
        examples = list(fit.timeline_examples(data, Path(scratch)))

        @cache
        def weights_without(topic):
            return {name: asdict(s) for name, s in fit.fit_timelines(examples, topic).items()}

        for name in fit.CORPUS_WEIGHTS:
            benchmark(
                Path(scratch) / f"{name}.tlsdesk", scorer(data, "score").score, weights_without
            )
        landmarks(Path(scratch) / "ml-crisis.tlsdesk", data / "landmarks", weights_without)


if __name__ == "__main__":
    main()
