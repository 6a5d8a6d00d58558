"""The export command."""

from argparse import ArgumentParser, Namespace
from dataclasses import fields, replace
from datetime import date
from pathlib import Path
from typing import Any

from tlsdesk.cli.terminal import Commands, add_command, clear_progress, show_progress, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.exports import (
    FORMATS,
    Grouping,
    Layout,
    Paper,
    ReportOptions,
    format_for,
)
from tlsdesk.domain.timeline.methods import check_choice
from tlsdesk.domain.timeline.timelines import Status, Timeline
from tlsdesk.domain.wording import comma_separated, counted
from tlsdesk.workspace import Workspace

OUT_HELP = f"ends in one of {' '.join(each.suffix for each in FORMATS.values())}; may be repeated"
_PLAIN = ReportOptions()


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "export", _export)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--topic", help="take this topic's latest timeline, or its articles")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--timeline", type=int, metavar="ID", help="as `timelines` lists it")
    which.add_argument("--article", type=int, metavar="ID", help="write an article as TimeML")
    which.add_argument(
        "--corpus", action="store_true", help="write the articles to a .jsonl file or a new folder"
    )
    add_report_options(parser)


def add_report_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, action="append", required=True, metavar="FILE", help=OUT_HELP
    )
    parser.add_argument("--format", type=str.lower, choices=list(FORMATS), help="whatever the name")
    report = parser.add_argument_group("the report")
    for name, choices in (("layout", Layout), ("paper", Paper), ("group", Grouping)):
        names = list(map(str, choices))
        report.add_argument(
            f"--{name}",
            type=str.lower,
            choices=names,
            default=names[0],
            help=f"default: {names[0]}",
        )
    report.add_argument("--title", default="", help="default: the topic's name")
    report.add_argument("--author", default="")
    report.add_argument("--handling", default="", metavar="LABEL", help="printed on every page")
    report.add_argument(
        "--no-briefing", dest="briefing", action="store_false", help="leave out the briefing"
    )
    report.add_argument("--originals", action="store_true", help="beneath machine translations")
    entries = parser.add_argument_group("its entries")
    entries.add_argument("--from", dest="start", metavar="D", help="only from this date")
    entries.add_argument("--to", dest="end", metavar="D", help="only up to this date")
    entries.add_argument(
        "--status", type=comma_separated, default=(), metavar="a,b", help=", ".join(Status)
    )
    entries.add_argument("--notes", action="store_true", help="include private notes")
    entries.add_argument("--rejected", action="store_true", help="include rejected entries")


def _export(options: Namespace) -> int:
    """write a stored timeline, by default the latest draft, or the corpus"""
    if options.corpus or options.article is not None:
        narrowing = (options.start, options.end, options.status, options.format)
        if _report_options(options) != _PLAIN or any(narrowing):
            raise InputError("--corpus and --article take only --out and --topic")
    with Workspace(options.project) as workspace:
        if options.article is not None:
            for path in options.out:
                workspace.export_timeml(options.article, path)
        elif options.corpus:
            for path in options.out:
                count = workspace.export_corpus(path, options.topic, progress=show_progress)
                warn(f"{counted(count, 'article')} written to {path}")
        elif stored := workspace.timelines(options.topic):
            chosen = stored[0].id if options.timeline is None else options.timeline
            write_timeline(workspace, workspace.timeline(chosen), options)
        else:
            raise InputError("There is no timeline to export yet; draft one with `tlsdesk run`")
    return 0


def _report_options(options: Namespace) -> ReportOptions:
    return ReportOptions(**{f.name: getattr(options, f.name) for f in fields(ReportOptions)})


def write_timeline(workspace: Workspace, timeline: Timeline, options: Namespace) -> None:
    from tlsdesk.workspace.files import check_export

    for path in options.out:
        check_export(path, options.format)
    statuses = [status.casefold() for status in options.status]
    report = _report_options(options)
    report = replace(report, rejected=report.rejected or Status.REJECTED in statuses)
    timeline = _filtered(timeline, options.start, options.end, statuses)
    kept: dict[Any, Any] = {}
    for path in options.out:
        workspace.export(
            timeline, path, report, format=options.format, progress=show_progress, kept=kept
        )
        chosen = format_for(path, options.format)
        for name in ("handling", "layout"):
            if name not in chosen.options and getattr(report, name) != getattr(_PLAIN, name):
                warn(f"{path}: --{name} does not apply to {chosen.label}")
    clear_progress()


def _filtered(timeline: Timeline, start: str, end: str, statuses: list[str]) -> Timeline:
    from tlsdesk.workspace.inputs import typed_day

    for status in statuses:
        check_choice("status", status, tuple(Status))
    first, last = typed_day(start or "") or date.min, typed_day(end or "") or date.max
    entries = tuple(
        entry
        for entry in timeline.entries
        if entry.day <= last and entry.when.last_day >= first
        if entry.status in (statuses or tuple(Status))
    )
    if timeline.entries and not entries:
        raise InputError("No entry has that date and status, so there is nothing to export")
    return replace(timeline, entries=entries)
