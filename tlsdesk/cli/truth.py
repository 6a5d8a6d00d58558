"""The truth command."""

from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import Group, tlsdesk
from tlsdesk.cli.exports import report_options, write_timeline
from tlsdesk.cli.terminal import print_row, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.domain.wording import counted
from tlsdesk.workspace import Workspace

group = Group("truth", help="move ground truth in and out")
tlsdesk.add_command(group)


@group.command("import")
@options.project
@click.argument("file", type=options.PATH)
@options.lang(help="default: the language of its text")
@options.topic()
@options.day_order
def import_(project: Path, file: Path, **given: Any) -> None:
    """add a ground truth from Timeline17, news-tls, CSV, XLSX or JSON"""
    if not project.exists():
        with Workspace(None) as trial:  # So that a bad file leaves no empty project behind.
            trial.import_ground_truth(file, **given)
    warnings: list[str] = []
    with Workspace(project, create=True) as workspace:
        ids = workspace.import_ground_truth(file, **given, warn=warnings.append)
        for truth in map(workspace.timeline, ids):
            size = counted(truth.day_count, "date")
            print_row(truth.id, truth.topic, truth.kind, truth.lang, size)
    warn(*warnings)


@group.command()
@options.project
@options.lang(help="needed when the topic has several")
@options.topic()
@options.number("--timeline", metavar="ID", help="default: the latest")
@report_options
def export(project: Path, lang: str | None, topic: str | None, **given: Any) -> None:
    """write a ground truth, in any format that `export` has"""
    lang, chosen = lang and language_code(lang), given.pop("timeline")
    with Workspace(project) as workspace:
        topic = topic if chosen else workspace.topic(topic).name
        truths = [t for t in workspace.timelines(topic) if t.kind == TimelineKind.GROUND_TRUTH]
        found = [t for t in truths if lang in (None, t.lang) and chosen in (None, t.id)]
        if not found:
            which = f" {chosen}" * (chosen is not None)
            which += f" in {language_name(lang)}" if lang else ""
            raise InputError(f"There is no ground truth{which}; `tlsdesk timelines` lists them")
        if len(langs := sorted({truth.lang for truth in found})) > 1:
            raise InputError(f"There are ground truths in {', '.join(langs)}; choose with --lang")
        if len(found) > 1:
            warn(f"Writing {found[0].id}, the latest of {len(found)}; --timeline picks another.")
        write_timeline(workspace, workspace.timeline(found[0].id), **given)
