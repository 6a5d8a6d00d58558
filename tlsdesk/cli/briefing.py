"""The brief command."""

from argparse import Namespace
from pathlib import Path

from tlsdesk.cli.terminal import Commands, add_command, one_line, show_progress, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.briefings import DEFAULT_SUMMARIZER, DEFAULT_WORDS
from tlsdesk.domain.timeline.methods import TF_IDF
from tlsdesk.workspace import BriefingSettings, Workspace


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "brief", _brief)
    parser.add_argument(
        "paths", type=Path, nargs="+", metavar="PATH", help="files and folders, or a project"
    )
    parser.add_argument("--lang", required=True, metavar="L", help="the summary's language")
    parser.add_argument("--words", type=int, default=DEFAULT_WORDS, metavar="N")
    parser.add_argument("--summarizer", default=DEFAULT_SUMMARIZER, metavar="S")
    parser.add_argument("--encoder", default=TF_IDF)
    parser.add_argument("--topic", help="needed when the project has several")
    parser.add_argument("--from", dest="start", default="", metavar="D")
    parser.add_argument("--to", dest="end", default="", metavar="D")
    parser.add_argument("--articles", type=int, nargs="+", metavar="ID", help="only these")
    parser.add_argument(
        "--cite", action="store_true", help="number the sentences and list the sources after them"
    )


def _brief(options: Namespace) -> int:
    """print a summary of many articles, in date order"""
    from tlsdesk.workspace.inputs import typed_day

    period = typed_day(options.start), typed_day(options.end)
    settings = BriefingSettings(
        options.lang, options.words, options.summarizer, options.encoder, *period, options.articles
    )
    is_project = options.paths[0].suffix.casefold() == ".tlsdesk"
    if is_project and len(options.paths) > 1:
        raise InputError("Give one project, or any number of files and folders")
    failed = []
    with Workspace(options.paths[0] if is_project else None) as workspace:
        if not is_project:
            failed = workspace.import_paths(options.paths, topic=options.topic or "briefing").failed
            for problem in failed:
                warn(f"failed {problem}")
        briefing = workspace.brief(settings, options.topic, progress=show_progress)
    for notice in briefing.notices:
        warn(notice)
    if options.cite:
        print(*map(one_line, str(briefing).split("\n")), sep="\n")
    else:
        # Standard output holds the summary alone, so that it can be counted and scored.
        print(*(one_line(entry.text) for entry in briefing.entries), sep="\n")
        numbers = (str(briefing.number_of(entry)) for entry in briefing.entries)
        warn(f"Sources, line by line: {', '.join(numbers)}")
        for line in briefing.source_lines():
            warn(line)
    return 1 if failed else 0
