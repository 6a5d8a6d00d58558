"""Commands on timelines: run and timelines."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from tlsdesk.cli.exports import OUT_HELP
from tlsdesk.cli.research import add_method_options, chosen_method
from tlsdesk.cli.terminal import (
    Commands,
    add_command,
    clear_progress,
    print_row,
    show_progress,
    warn,
)
from tlsdesk.domain.timeline.timelines import MANY_TRANSLATIONS, RunSettings, Status, Timeline
from tlsdesk.domain.wording import comma_separated, counted
from tlsdesk.workspace import Workspace


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "run", _run)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--target", required=True, metavar="L", help="the timeline's language")
    parser.add_argument("--topic", help="needed when the project has several")
    parser.add_argument(
        "--sources",
        type=comma_separated,
        default=(),
        metavar="a,b",
        help="languages to draw on; default: all",
    )
    parser.add_argument(
        "--keywords",
        type=comma_separated,
        default=(),
        metavar="a,b",
        help="default: the topic's, or its headlines' commonest words",
    )
    parser.add_argument(
        "--from", dest="start", metavar="D", help="first day; default: from the corpus"
    )
    parser.add_argument("--to", dest="end", metavar="D", help="last day; default: from the corpus")
    parser.add_argument("--dates", type=int, metavar="N", help="default: from the corpus")
    parser.add_argument(
        "--sentences", type=int, default=1, metavar="K", help="for each date; default: 1"
    )
    parser.add_argument("--translator", default="auto", help="auto, argos, apertium or none")
    parser.add_argument(
        "--ratio", type=float, metavar="R", help="compression ratio, instead of --dates"
    )
    add_method_options(parser)
    parser.add_argument(
        "--out", type=Path, action="append", default=[], metavar="FILE", help=OUT_HELP
    )

    parser = add_command(commands, "timelines", _timelines)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--topic", help="default: all topics")


def _run(options: Namespace) -> int:
    """draft and store a timeline"""
    from tlsdesk.workspace.files import check_export
    from tlsdesk.workspace.inputs import typed_day

    settings = RunSettings(
        target=options.target,
        sources=options.sources,
        keywords=options.keywords,
        start=typed_day(options.start or ""),
        end=typed_day(options.end or ""),
        dates=options.dates,
        sentences=options.sentences,
        translator=options.translator,
        ratio=options.ratio,
    )
    for path in options.out:
        check_export(path)
    with Workspace(options.project) as workspace:
        settings = replace(settings, method=chosen_method(options, workspace.method(options.topic)))
        timeline = workspace.draft(
            settings, options.topic, progress=show_progress, before_translating=_announce
        )
        clear_progress()
        for notice in timeline.notices:
            warn(notice)
        for path in options.out:
            workspace.export(timeline, path)
    if not options.out:
        _print_timeline(timeline)
    return 0


def _announce(count: int) -> None:
    if count > MANY_TRANSLATIONS:
        warn(f"Translating {count:,} sentences. If cancelled, the run resumes where it stopped.")


def _print_timeline(timeline: Timeline) -> None:
    for entry in (entry for entry in timeline.entries if entry.status != Status.REJECTED):
        label = ""
        if entry.translated_by:
            fault = entry.fault and f"; {entry.fault}"
            label = f" [machine translation, {entry.translated_from}{fault}]"
        elif entry.lang != timeline.lang:
            label = f" [{entry.lang}, not translated]"
        print_row(entry.day, entry.text + label)


def _timelines(options: Namespace) -> int:
    """list the stored drafts and ground truths"""
    with Workspace(options.project) as workspace:
        for found in workspace.timelines(options.topic):
            size = counted(found.day_count, "date")
            print_row(found.id, found.topic, found.kind, found.lang, size, found.created)
    return 0
