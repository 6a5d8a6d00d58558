"""The export command."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_row, show_progress, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.exports import FORMATS, Grouping, Layout, Paper, format_for
from tlsdesk.domain.timeline.methods import check_choice
from tlsdesk.domain.wording import counted
from tlsdesk.workspace import ArticleFilter, ReportOptions, Status, Timeline, Workspace, files

_PLAIN = asdict(ReportOptions()) | {"summary": False}
_WARNED_OF = ("handling", "map", "summary", "figures")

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
    options.flag("--summary", help="print the timeline's stored summary above its entries"),
    click.option("--briefing/--no-briefing", help="add sentences that the machine chooses"),
    click.option("--chart/--no-chart", default=True, help="of the coverage"),
    click.option("--hashes/--no-hashes", default=True, help="each source's SHA-256"),
    click.option("--method/--no-method", default=True, help="the note on how it was made"),
    options.flag("--figures", help="add the figures and days on which the sources differ"),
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
        else:
            write_timeline(workspace, _chosen(workspace, topic, timeline), out, **given)


@tlsdesk.command(exclusive=("--set", "--suggest"))
@options.project
@options.topic(help="take this topic's latest timeline")
@options.number("--timeline", metavar="ID", help="as `timelines` lists it")
@click.option("--set", "text", metavar="TEXT", help="store this, a paragraph a line")
@options.flag("--suggest", help="print a start, made of accepted entries, and store nothing")
def summary(
    project: Path, topic: str | None, timeline: int | None, text: str | None, suggest: bool
) -> None:
    """print or write your summary of a timeline, which `export --summary` includes"""
    with Workspace(project) as workspace:
        chosen = _chosen(workspace, topic, timeline)
        if text is not None:
            workspace.set_summary(chosen, text)
        shown = workspace.suggest_summary(chosen) if suggest else workspace.summary(chosen)
    for paragraph in shown.splitlines():
        print_row(paragraph)


def _chosen(workspace: Workspace, topic: str | None, timeline_id: int | None) -> Timeline:
    stored = workspace.timelines(topic)
    if timeline_id is None and not stored:
        raise InputError("There is no timeline to export yet; draft one with `tlsdesk run`")
    chosen = workspace.timeline(stored[0].id if timeline_id is None else timeline_id)
    if topic is not None and chosen.topic != (name := workspace.topic(topic).name):
        raise InputError(f"The topic {name} has no timeline {chosen.id}")
    return chosen


def write_timeline(
    workspace: Workspace, timeline: Timeline, out: Sequence[Path], format: str | None, **given: Any
) -> None:
    for path in out:
        files.check_export(path, format)
    statuses = [status.casefold() for status in given["status"]]
    given["rejected"] |= Status.REJECTED in statuses
    is_asked_for = given["summary"]
    given["summary"] = workspace.summary(timeline) if is_asked_for else ""
    if is_asked_for and not given["summary"]:
        raise InputError("The timeline has no summary yet; write one with `tlsdesk summary`")
    report = ReportOptions(**{name: given[name] for name in _PLAIN})
    timeline = _filtered(timeline, given["start"] or date.min, given["end"] or date.max, statuses)
    kept: dict[Any, Any] = {}
    for path in out:
        workspace.export(timeline, path, report, format=format, progress=show_progress, kept=kept)
        chosen = format_for(path, format)
        unheeded = [name for name in _WARNED_OF if name not in chosen.options and given[name]]
        for name in unheeded + ["layout"] * (report.layout not in chosen.layouts):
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
