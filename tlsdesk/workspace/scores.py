"""Score timelines that need no project, and write a comparison's table."""

import csv
import io
from collections.abc import Sequence
from dataclasses import astuple, fields
from pathlib import Path

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.timeline.comparisons import METRICS, Trial
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.tables import guarded
from tlsdesk.domain.timeline.timelines import Entry, lines_by_day
from tlsdesk.evaluate.alignment import side_by_side
from tlsdesk.evaluate.profiles import profile_named
from tlsdesk.system.files import whole_file

__all__ = ["check_csv", "save_trials", "score", "score_files", "side_by_side", "trials_as_csv"]


def score(
    entries: Sequence[Entry],
    references: Sequence[Sequence[Entry]],
    lang: str,
    profile: str = "content",
) -> dict[str, float]:
    from tlsdesk.evaluate import rouge

    system, truths = lines_by_day(entries), [lines_by_day(truth) for truth in references]
    if not system or not all(truths):
        return dict.fromkeys(METRICS, 0.0)
    return rouge.score(system, truths, profile_named(profile, language_code(lang)))


def score_files(
    system: Path, references: Sequence[Path], lang: str, profile: str = "content"
) -> dict[str, float]:
    from tlsdesk.ingest.timelines.files import read_timeline_file

    lang = language_code(lang)
    ours = read_timeline_file(system, lang)
    if len(ours) != 1:
        raise InputError(f"{system} holds {len(ours)} timelines; only a reference may hold several")
    return score(
        ours[0], [t for path in references for t in read_timeline_file(path, lang)], lang, profile
    )


def trials_as_csv(trials: Sequence[Trial]) -> str:
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    parts = [part.name for part in fields(Method)]
    writer.writerow(["topic", "lang", "truth_id", *parts, *METRICS, "seconds", "problem"])
    for method, truth, _, scores, seconds, problem in trials:
        figures = (f"{scores[name]:.4f}" if scores else "" for name in METRICS)
        run = [guarded(truth.topic), truth.lang, truth.id, *astuple(method)]
        writer.writerow([*run, *figures, f"{seconds:.2f}", problem])
    return table.getvalue()


def check_csv(path: Path) -> None:
    if path.suffix.casefold() != ".csv" or not path.parent.is_dir():
        raise InputError(f"{path}: the name must end in .csv, in a folder that exists")


def save_trials(trials: Sequence[Trial], path: Path) -> None:
    check_csv(path)
    with whole_file(path) as file:
        file.write(trials_as_csv(trials).encode("utf-8-sig"))
