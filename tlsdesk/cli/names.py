"""The command that lists a topic's names."""

from pathlib import Path

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_json, print_row, show_progress
from tlsdesk.workspace import NameKind, Workspace

_JSON_FIELDS = ("id", "name", "kind", "weight", "by_language", "lat", "lon")
_SPELLINGS_SHOWN = 5


@tlsdesk.command()
@options.project
@options.topic()
@click.option("--kind", type=options.one_of(NameKind))
@click.option("--search", default="", metavar="Q", help="any part of any spelling")
@options.number("--limit", type=click.IntRange(min=0), help="only the N weightiest")
@options.as_json(help="print JSON Lines, with every mention")
def names(
    project: Path,
    topic: str | None,
    kind: str | None,
    search: str,
    limit: int | None,
    as_json: bool,
) -> None:
    """list the people, places and organisations, by weight"""
    with Workspace(project) as workspace:
        found = workspace.names(
            topic, kind=kind, search=search, limit=limit, progress=show_progress
        )
        mentions = workspace.all_name_mentions(topic, as_stored=True) if as_json else {}
    for name in found:
        if as_json:
            record = {field: getattr(name, field) for field in _JSON_FIELDS}
            record["spellings"] = list(name.spellings)
            record["mentions"] = [
                {"article_id": article_id, "start": start, "end": end}
                for article_id, start, end, _ in mentions.get(name.id, ())
            ]
            print_json(record)
        else:
            others = [spelling for spelling in name.spellings if spelling != name.name]
            print_row(name.weight, name.kind, name.name, ", ".join(others[:_SPELLINGS_SHOWN]))
