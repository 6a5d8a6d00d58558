"""Commands on timelines: run and timelines."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_row, show_progress, warn
from tlsdesk.domain.timeline.timelines import MANY_TRANSLATIONS
from tlsdesk.domain.wording import counted
from tlsdesk.workspace import RunSettings, Status, Timeline, Workspace, files, models


@tlsdesk.command()
@options.project
@click.option("--target", metavar="L", help="default: the reading language")
@click.option("--about", default="", metavar="TEXT", help="a name or a theme, in any language")
@options.topic()
@click.option("--name", default="", metavar="N", help="a timeline with verdicts of its own")
@options.listing("--sources", help="languages to draw on; default: all")
@options.listing("--keywords", help="default: the topic's, or its headlines' commonest words")
@options.period
@options.number("--dates", help="default: from the corpus, like the period")
@options.number("--sentences", default=1, metavar="K", help="for each date; default: 1")
@click.option("--translator", default="auto", help="auto, argos, apertium, model or none")
@click.option("--ratio", type=float, metavar="R", help="compression ratio, instead of --dates")
@click.option("--verbatim", is_flag=True, help="leave sentences whole")
@options.method
@options.outs()
def run(project: Path, topic: str | None, name: str, out: list[Path], **given: Any) -> None:
    """draft and store a timeline"""
    parts = {part: given.pop(part) for part in options.METHOD_PARTS}
    settings = RunSettings(**given)
    for path in out:
        files.check_export(path)
    with Workspace(project) as workspace:
        for path in out:
            workspace.check_target(path)
        method = options.chosen_method(parts, workspace.method(topic))
        target = settings.target or _usual_language(workspace, topic, name or settings.about)
        settings = replace(settings, method=method, target=target)
        timeline = workspace.draft(
            settings, topic, name=name, progress=show_progress, before_translating=_announce
        )
        warn(*timeline.notices)
        for path in out:
            workspace.export(timeline, path, progress=show_progress)
    if not out:
        _print_timeline(timeline)


def _usual_language(workspace: Workspace, topic: str | None, name: str) -> str:
    """That of the timeline with this name, or else the reading language."""
    held = workspace.timelines(workspace.topic(topic).name) if name else []
    named = (header.lang for header in held if header.name.casefold() == name.casefold())
    return next(named, None) or models.reading_language()


def _announce(count: int) -> None:
    if count > MANY_TRANSLATIONS:
        warn(f"Translating {count:,} sentences. If cancelled, the run resumes where it stopped.")


def _print_timeline(timeline: Timeline) -> None:
    for entry in (entry for entry in timeline.entries if entry.status != Status.REJECTED):
        label = ""
        if entry.written_by:
            label = " [machine-written]"
        elif entry.translated_by:
            fault = entry.fault and f"; {entry.fault}"
            label = f" [machine translation, {entry.translated_from}{fault}]"
        elif entry.lang != timeline.lang:
            label = f" [{entry.lang}, not translated]"
        print_row(entry.day, entry.text + label)


@tlsdesk.command()
@options.project
@options.topic(help="default: all topics")
@options.flag("--latest", help="leave out each timeline's earlier runs")
def timelines(project: Path, topic: str | None, latest: bool) -> None:
    """list the stored drafts and ground truths"""
    with Workspace(project) as workspace:
        for found in workspace.timelines(topic, earlier_runs=not latest):
            size = counted(found.day_count, "date")
            facts = found.id, found.topic, found.kind, found.lang, size, found.created
            print_row(*facts, *filter(None, [found.name]))
