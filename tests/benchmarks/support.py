"""How often claims are called reported, and languages silent.

python -m tests.benchmarks.support DATA_FOLDER [claims] [swaps] [silences]
"""

import csv
from collections import Counter, defaultdict
from datetime import date
from itertools import groupby
from pathlib import Path
from unittest.mock import patch

from tests.benchmarks.common import arguments, fitting, print_row
from tlsdesk.workspace import Entry, RunSettings, Stance, Verdict, Workspace


def claims(data):
    """Each topic is scored by weights and a threshold that were fitted without it."""
    fit = fitting("fit_support")
    examples, tallies = list(fit.examples(data)), defaultdict(Counter)
    for topic in (*fit.CRISES, *fit.T17):
        given = fit.given_claims(data, topic)
        every = sorted(given + fit.own_claims(topic, [c.day for c in given]), key=lambda c: c.day)
        scorer = fit.fit(examples, topic)
        with Workspace(None) as workspace:
            workspace.import_paths(fit.folders(data, topic))
            with patch("tlsdesk.timeline.support.reporting.shipped", return_value=scorer):
                found = workspace.check([Entry(c.day, c.text, c.lang) for c in every])
        for claim, reporting in zip(every, found, strict=True):
            corpus = "short" if claim.is_own else "ML-Crisis" if topic in fit.CRISES else "T17"
            tally = tallies[corpus, claim.kind]
            tally.update(["claims", reporting.verdict] + ["reported"] * bool(reporting.sources))
            tally.update(f"language {press.stance}" for press in reporting.presses)
    columns = ["claims", "reported", *Verdict, *(f"language {stance}" for stance in Stance)]
    print_row("corpus", "kind", *columns)
    for key, tally in sorted(tallies.items()):
        print_row(*key, *(tally[column] for column in columns))


def swaps(data):
    """Model-written pairs: what happened on a day, and the same with another name or outcome."""
    text = Path(__file__).with_name("swapped_claims.csv").read_text("utf-8")
    fit, tallies = fitting("fit_support"), defaultdict(Counter)
    for topic, rows in groupby(csv.DictReader(text.splitlines()), lambda row: row["topic"]):
        asked = [(row, kind) for row in rows for kind in ("true", "false")]
        with Workspace(None) as workspace:
            workspace.import_paths(fit.folders(data, topic))
            found = workspace.check(
                [Entry(date.fromisoformat(row["date"]), row[kind], "en") for row, kind in asked]
            )
        for (row, kind), reporting in zip(asked, found, strict=True):
            tallies[row["part"], kind].update(claims=1, reported=bool(reporting.sources))
    for key, tally in tallies.items():
        print_row(*key, tally["claims"], tally["reported"])


def silences(data, topics=("M000", "M001", "M002", "M003", "M004")):
    """MultiLing has each article in seven languages, so none should be silent."""
    print_row("topic", "entries", "with a silence", *Stance)
    for topic in topics:
        with Workspace(None) as workspace:
            workspace.import_paths(sorted(data.glob(f"multiling/*/{topic}/articles")), topic=topic)
            draft = workspace.draft(RunSettings("en", translator="none"))
            found = workspace.reporting(draft).values()
        stances = Counter(press.stance for reporting in found for press in reporting.presses)
        silent = sum(bool(reporting.languages(Stance.SILENT)) for reporting in found)
        print_row(topic, len(found), silent, *(stances[stance] for stance in Stance))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="*", default=["claims", "swaps", "silences"])
    options = parser.parse_args()
    for part in options.parts:
        {"claims": claims, "swaps": swaps, "silences": silences}[part](options.data)
