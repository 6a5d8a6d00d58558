"""Score and time drafts against journalists' timelines.

For each reference, a run is told the topic, its keywords, the language, the first and last date,
the number of dates and the mean number of lines a date. It sees nothing else of any reference.
"""

import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import mean

from tests.benchmarks.common import arguments, print_row, scorer, timed
from tlsdesk.workspace import RunSettings, Workspace

METRICS = ("date_f1", "align_r1", "align_r2")


def lines_by_day(timeline):
    return {day: [entry.text for entry in entries] for day, entries in timeline.days()}


def protocol_settings(reference):
    days = sorted(lines_by_day(reference))
    sentences = max(1, round(len(reference.entries) / len(days)))
    return RunSettings(
        reference.lang, start=days[0], end=days[-1], dates=len(days), sentences=sentences
    )


def references(workspace):
    """With whether the topic has articles in the reference's own language."""
    for header in reversed(workspace.timelines()):
        if header.kind == "ground truth":
            topic = workspace.topic(header.topic)
            is_native = topic.articles_by_language.get(header.lang, 0) > topic.article_count / 20
            yield workspace.timeline(header.id), is_native


def benchmark(corpus, score, folder):
    with Workspace(folder / f"{corpus.name}.tlsdesk", create=True) as workspace:
        report, seconds = timed(workspace.import_paths, [corpus])
        print(f"\n{corpus.name}: {report}, in {seconds:.1f} s")
        print_row("topic", "language", "dates", *METRICS, "s before translation", "s in all")
        groups = {}
        for reference, is_native in list(references(workspace)):
            settings, topic = protocol_settings(reference), reference.topic
            _, bare = timed(workspace.draft, replace(settings, translator="none"), topic)
            draft, whole = timed(workspace.draft, settings, topic)
            scores = score(lines_by_day(draft), lines_by_day(reference), reference.lang)
            row = [*(scores[metric] for metric in METRICS), bare, whole]
            print_row(topic, reference.lang, settings.dates, *row)
            groups.setdefault("mean" if is_native else "mean, translated only", []).append(row)
        for name, rows in groups.items():
            print_row(name, f"{len(rows)} timelines", "", *map(mean, zip(*rows, strict=True)))


def main():
    parser = arguments(__doc__)
    parser.add_argument("--corpora", nargs="+", default=["ml-crisis", "t17"])
    options = parser.parse_args()
    score = scorer(options.data, "score").score
    with tempfile.TemporaryDirectory() as folder:
        for name in options.corpora:
            benchmark(options.data / name, score, Path(folder))


if __name__ == "__main__":
    main()
