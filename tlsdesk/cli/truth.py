"""The truth command."""

from argparse import Namespace
from pathlib import Path

from tlsdesk.cli.exports import add_report_options, write_timeline
from tlsdesk.cli.imports import add_day_order_options
from tlsdesk.cli.terminal import Commands, add_command, print_row, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.domain.wording import counted
from tlsdesk.workspace import Workspace


def add_commands(commands: Commands) -> None:
    group = commands.add_parser("truth", help="move ground truth in and out")
    actions = group.add_subparsers(metavar="ACTION", required=True)

    parser = add_command(actions, "import", _import)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--lang", metavar="L", help="default: the language of its text")
    parser.add_argument("--topic", help="needed when the project has several")
    add_day_order_options(parser)

    parser = add_command(actions, "export", _export)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--lang", metavar="L", help="needed when the topic has several")
    parser.add_argument("--topic", help="needed when the project has several")
    parser.add_argument("--timeline", type=int, metavar="ID", help="default: the latest")
    add_report_options(parser)


def _import(options: Namespace) -> int:
    """add a ground truth from Timeline17, news-tls, CSV, XLSX or JSON"""

    def import_into(workspace: Workspace) -> list[int]:
        return workspace.import_ground_truth(
            options.file,
            options.topic,
            options.lang,
            day_first=options.day_first,
            warn=warnings.append,
        )

    warnings: list[str] = []
    if not options.project.exists():
        with Workspace(None) as trial:  # So that a bad file leaves no empty project behind.
            import_into(trial)
        warnings.clear()
    with Workspace(options.project, create=True) as workspace:
        for truth in map(workspace.timeline, import_into(workspace)):
            print_row(
                truth.id, truth.topic, truth.kind, truth.lang, counted(truth.day_count, "date")
            )
    for warning in warnings:
        warn(warning)
    return 0


def _export(options: Namespace) -> int:
    """write a ground truth, in any format that `export` has"""
    lang = options.lang and language_code(options.lang)
    with Workspace(options.project) as workspace:
        topic = options.topic if options.timeline else workspace.topic(options.topic).name
        truths = [t for t in workspace.timelines(topic) if t.kind == TimelineKind.GROUND_TRUTH]
        found = [t for t in truths if lang in (None, t.lang) and options.timeline in (None, t.id)]
        if not found:
            which = f" {options.timeline}" * (options.timeline is not None)
            which += f" in {language_name(lang)}" if lang else ""
            raise InputError(f"There is no ground truth{which}; `tlsdesk timelines` lists them")
        if len(langs := sorted({truth.lang for truth in found})) > 1:
            raise InputError(f"There are ground truths in {', '.join(langs)}; choose with --lang")
        if len(found) > 1:
            warn(f"Writing {found[0].id}, the latest of {len(found)}; --timeline picks another.")
        write_timeline(workspace, workspace.timeline(found[0].id), options)
    return 0
