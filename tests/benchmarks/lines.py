"""Measure default lines against whole sentences: their length, relative days and ROUGE-1.

Runs follow the protocol of `timelines`, with the shipped weights. Both kinds of run share those,
so the difference is the shortening's alone.
"""

import re
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

from tests.benchmarks.common import arguments, print_row, scorer
from tests.benchmarks.timelines import references
from tlsdesk.domain.timeline.timelines import lines_by_day, to_measure_of
from tlsdesk.workspace import Workspace

RELATIVE_DAY = re.compile(
    r"\b(?:yesterday|today|tonight|tomorrow|last night|this (?:morning|afternoon|evening)"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b",
    re.IGNORECASE,
)


def word_count(line):
    return sum(any(map(str.isalnum, word)) for word in line.split())


def measure(workspace, score, *, verbatim):
    lines, scores, start = [], [], time.process_time()
    for reference, _ in list(references(workspace)):
        settings = replace(to_measure_of(reference), translator="none", verbatim=verbatim)
        entries = workspace.draft(settings, reference.topic).entries
        lines += (entry.text for entry in entries)
        scores.append(score(lines_by_day(entries), lines_by_day(reference.entries), "en"))
    return (
        len(lines),
        median(map(word_count, lines)),
        mean(bool(RELATIVE_DAY.search(line)) for line in lines),
        *(mean(each[metric] for each in scores) for metric in ("align_r1", "align_r2")),
        (time.process_time() - start) / len(scores),
    )


def main():
    data = arguments(__doc__).parse_args().data
    score = scorer(data, "score").score
    print_row("", "lines", "median words", "relative days", "ROUGE-1", "ROUGE-2", "CPU s a draft")
    for name in ("entities", "t17"):
        with (
            tempfile.TemporaryDirectory() as scratch,
            Workspace(Path(scratch) / "lines.tlsdesk", create=True) as workspace,
        ):
            workspace.import_paths([data / name])
            for kind, verbatim in (("verbatim", True), ("default", False)):
                print_row(f"{name}, {kind}", *measure(workspace, score, verbatim=verbatim))


if __name__ == "__main__":
    main()
