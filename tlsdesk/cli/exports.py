"""The export command."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import show_progress, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.exports import FORMATS, Grouping, Layout, Paper, format_for
from tlsdesk.domain.timeline.methods import check_choice
from tlsdesk.domain.wording import counted
from tlsdesk.workspace import ArticleFilter, ReportOptions, Status, Timeline, Workspace, files

_PLAIN = asdict(ReportOptions())

report_options = options.together(
    options.outs(required=True),
    click.option("--format", type=options.one_of(FORMATS), help="whatever the name"),
    *(
        click.option(
            f"--{name}", type=options.one_of(of), default=f"{_PLAIN[name]}", show_default=True
        )
        for name, of in (("layout", Layout), ("paper", Paper), ("group", Grouping))
    ),
    click.option("--title", default="", help="default: the topic's name"),
    click.option("--author", default=""),
    click.option("--handling", default="", metavar="LABEL", help="printed on every page"),
    click.option("--briefing/--no-briefing", help="add sentences that the machine chooses"),
    options.flag("--map", help="add a map of the places that the entries name"),
    options.flag("--evidence", help="add each language's closest sentence to a web page"),
    options.flag("--originals", help="beneath machine translations"),
    options.period,
    options.listing("--status", help=f"only such entries: {', '.join(Status)}"),
    options.flag("--notes", help="include private notes"),
    options.flag("--rejected", help="include rejected entries"),
    options.flag("--edited-out", help="include quotes, titles and links with words you removed"),
)


@tlsdesk.command(exclusive=("--timeline", "--article", "--corpus"))
@options.project
@options.topic(help="take this topic's latest timeline, or its articles")
@options.number("--timeline", metavar="ID", help="as `timelines` lists it")
@options.number("--article", metavar="ID", help="write an article as TimeML")
@options.flag("--corpus", help="write the articles to a .jsonl file or a new folder")
@report_options
def export(project: Path, topic: str | None, corpus: bool, out: list[Path], **given: Any) -> None:
    """write a stored timeline, by default the latest draft, or the corpus"""
    timeline, article = given.pop("timeline"), given.pop("article")
    is_plain = all(v == _PLAIN[name] if name in _PLAIN else not v for name, v in given.items())
    if (corpus or article is not None) and not is_plain:
        raise InputError("--corpus and --article take only --out and --topic")
    with Workspace(project) as workspace:
        if article is not None:
            if topic and not workspace.article_ids(topic, only=ArticleFilter(ids=(article,))):
                raise InputError(f"The topic {topic} has no article {article}")
            for path in out:
                workspace.export_timeml(article, path)
        elif corpus:
            for path in out:
                count = workspace.export_corpus(path, topic, progress=show_progress)
                warn(f"{counted(count, 'article')} written to {path}")
        elif stored := workspace.timelines(topic):
            chosen = stored[0].id if timeline is None else timeline
            if topic is not None and chosen not in (header.id for header in stored):
                raise InputError(f"The topic {stored[0].topic} has no timeline {chosen}")
            write_timeline(workspace, workspace.timeline(chosen), out, **given)
        else:
            raise InputError("There is no timeline to export yet; draft one with `tlsdesk run`")


def write_timeline(
    workspace: Workspace, timeline: Timeline, out: Sequence[Path], format: str | None, **given: Any
) -> None:
    for path in out:
        files.check_export(path, format)
    statuses = [status.casefold() for status in given["status"]]
    given["rejected"] |= Status.REJECTED in statuses
    report = ReportOptions(**{name: given[name] for name in _PLAIN})
    timeline = _filtered(timeline, given["start"] or date.min, given["end"] or date.max, statuses)
    kept: dict[Any, Any] = {}
    for path in out:
        workspace.export(timeline, path, report, format=format, progress=show_progress, kept=kept)
        chosen = format_for(path, format)
        for name in ("handling", "layout", "map"):
            if name not in chosen.options and given[name] != _PLAIN[name]:
                warn(f"{path}: --{name} does not apply to {chosen.label}")


def _filtered(timeline: Timeline, first: date, last: date, statuses: list[str]) -> Timeline:
    for status in statuses:
        check_choice("status", status, tuple(Status))
    entries = tuple(
        entry
        for entry in timeline.entries
        if entry.day <= last and entry.when.last_day >= first
        if entry.status in (statuses or tuple(Status))
    )
    if timeline.entries and not entries:
        raise InputError("No entry has that date and status, so there is nothing to export")
    return replace(timeline, entries=entries)
