"""The check command."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_json, print_row, show_progress, warn
from tlsdesk.domain.timeline.support import Account
from tlsdesk.workspace import Entry, Reporting, Verdict, Workspace


@tlsdesk.command()
@options.project
@click.argument("file", type=options.PATH)
@options.lang(help="default: the language of its text")
@options.topic()
@options.day_order
@options.as_json()
def check(project: Path, file: Path, as_json: bool, **given: Any) -> None:
    """say whether the articles support each entry of a chronology, and store nothing"""
    with Workspace(project) as workspace:
        checked = workspace.check_file(file, **given, warn=warn, progress=show_progress)
    for entry, found in checked:
        print_json(_record(entry, found)) if as_json else _print(entry, found)
    counts = Counter(found.verdict for _, found in checked)
    warn(", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict))


def _print(entry: Entry, found: Reporting) -> None:
    print_row(entry.when.iso, found.verdict, entry.text)
    if found.doubt:
        print_row("", f"The closest sentence {found.doubt}.")
    for account in found.evidence[:1]:
        print_row("", _source(account), account.citation.quote)
    for version in found.versions:
        print_row("", _source(version.account), f"{version.about}: {version.value}")


def _source(account: Account) -> str:
    cited = account.citation
    facts = (f"article {cited.article_id}", cited.lang, account.published, account.outlet)
    return ", ".join(str(fact) for fact in facts if fact)


def _record(entry: Entry, found: Reporting) -> dict[str, Any]:
    return {
        "date": entry.day,
        "when": entry.when.iso,
        "text": entry.text,
        "lang": entry.lang,
        "verdict": found.verdict,
        "reason": found.doubt or None,
        "evidence": list(map(_evidence, found.evidence)),
        "languages": {p.lang: {"stance": p.stance, "sources": p.sources} for p in found.presses},
        "disagreement": [
            {"about": version.about, "value": str(version.value), **_evidence(version.account)}
            for version in found.versions
        ],
    }


def _evidence(account: Account) -> dict[str, Any]:
    names = ("article_id", "start", "end", "quote", "lang")
    cited = {name: getattr(account.citation, name) for name in names}
    return cited | {name: getattr(account, name) for name in ("title", "outlet", "published")}
