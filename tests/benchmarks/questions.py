"""Timelines about twelve questions: their time, and the references' days that they find.

    python -m tests.benchmarks.questions DATA [--lines]

`--lines` prints every line, to be labelled. The rules were written on Libya, which is not asked.
"""

import re
import tempfile
import time
from pathlib import Path
from statistics import mean

from tests.benchmarks.common import arguments, print_row
from tlsdesk.ingest.timelines.files import read_ground_truths
from tlsdesk.workspace import RunSettings, Workspace

# A day of the English references matches a question if one of its lines has this pattern.
QUESTIONS = {
    "yemen": {"Saleh": "Saleh", "Taiz": "Taiz", "protests": "protest|demonstrat"},
    "egypt": {
        "Mubarak": "Mubarak",
        "Morsi": "M[ou]+rsi",
        "Tahrir Square": "Tahrir",
        "elections": r"\belect|\bvot(e|ing)|\bpolls",
    },
    "syria": dict.fromkeys(("Kofi Annan", "Homs", "Aleppo", "diplomacy and the UN", "refugees")),
}


def matching_days(data, topic, pattern):
    path = data / "ml-crisis" / "en" / "reference" / f"{topic}.txt"
    if not (pattern and path.exists()):
        return set()
    timelines = read_ground_truths(path, "en", None, print)
    entries = (read.entry for timeline in timelines for read in timeline.entries)
    return {entry.day for entry in entries if re.search(pattern, entry.text, re.IGNORECASE)}


def main():
    parser = arguments(__doc__)
    parser.add_argument("--lines", action="store_true")
    parser.add_argument("--projects", type=Path, help="a folder that keeps the projects")
    given, shares = parser.parse_args(), []
    print_row(
        "Question",
        "Topic",
        "Lines",
        "Seconds",
        "CPU seconds",
        "Matching days found",
        "By the main draft",
    )
    with tempfile.TemporaryDirectory() as scratch:
        for topic, questions in QUESTIONS.items():
            path = (given.projects or Path(scratch)) / f"{topic}.tlsdesk"
            with Workspace(path, create=True) as workspace:
                if not workspace.topics():
                    workspace.import_paths(given.data.glob(f"ml-crisis/*/{topic}"), topic=topic)
                workspace.update_names()
                main_draft = workspace.draft(RunSettings("en", translator="none"))
                for question, pattern in questions.items():
                    wall, cpu = time.perf_counter(), time.process_time()
                    draft = workspace.draft(RunSettings("en", translator="none", about=question))
                    times = time.perf_counter() - wall, time.process_time() - cpu
                    wanted = matching_days(given.data, topic, pattern)
                    found = len(wanted.intersection(entry.day for entry in draft.entries))
                    in_main = len(wanted.intersection(e.day for e in main_draft.entries))
                    shares += [found / len(wanted)] if wanted else []
                    days = f"{found} of {len(wanted)}" if wanted else "no reference"
                    print_row(
                        question, topic, len(draft.entries), *times, days, in_main if wanted else ""
                    )
                    for entry in draft.entries if given.lines else ():
                        print(entry.day, entry.text)
    print_row("Mean share of matching days", mean(shares))


if __name__ == "__main__":
    main()
