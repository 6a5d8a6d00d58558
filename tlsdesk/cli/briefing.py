"""The brief command."""

from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.language_model import print_proposal
from tlsdesk.cli.terminal import print_row, show_progress, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.briefings import DEFAULT_SUMMARIZER, DEFAULT_WORDS
from tlsdesk.domain.timeline.exports import Layout
from tlsdesk.domain.timeline.methods import TF_IDF
from tlsdesk.workspace import BriefingSettings, ReportOptions, Workspace, files


@tlsdesk.command()
@options.paths("paths")
@options.target("--lang", help="the summary's language; default: the reading language")
@options.number("--words", default=DEFAULT_WORDS)
@click.option("--summarizer", default=DEFAULT_SUMMARIZER, metavar="S")
@click.option("--encoder", default=TF_IDF, metavar="E")
@options.topic()
@options.period
@options.number("--articles", multiple=True, metavar="ID...", help="only these")
@options.flag("--cite", help="number the sentences and list the sources after them")
@options.flag("--rewrite", help="print your language model's proposals for its lines instead")
@options.outs(help="also write it as .pdf, .docx, .html or .md; may be repeated")
def brief(
    paths: tuple[Path, ...], topic: str | None, cite: bool, out: list[Path], **given: Any
) -> int:
    """print a summary of files, folders or a project's articles, in date order"""
    is_rewritten = given.pop("rewrite")
    settings = BriefingSettings(article_ids=given.pop("articles") or None, **given)
    is_project = paths[0].suffix.casefold() == ".tlsdesk"
    if is_project and len(paths) > 1:
        raise InputError("Give one project, or any number of files and folders")
    for path in out:
        files.check_export(path)
    with Workspace(paths[0] if is_project else None) as workspace:
        failed = []
        if not is_project:
            report = workspace.import_paths(
                paths, topic=topic or "briefing", progress=show_progress
            )
            failed = report.failed
        warn(*(f"failed {problem}" for problem in failed))
        briefing = workspace.brief(settings, topic, progress=show_progress)
        for path in out:
            workspace.export(briefing.as_timeline(), path, ReportOptions(Layout.COMPACT))
        if is_rewritten:
            for proposal in workspace.rewrite(briefing.as_timeline(), progress=show_progress):
                print_proposal(proposal)
            return 1 if failed else 0
    warn(*briefing.notices)
    # Without --cite, standard output holds the summary alone, so that it can be counted and scored.
    for line in str(briefing).split("\n") if cite else (entry.text for entry in briefing.entries):
        print_row(line)
    if not cite:
        numbers = (str(briefing.number_of(entry)) for entry in briefing.entries)
        warn(f"Sources, line by line: {', '.join(numbers)}", *briefing.source_lines())
    return 1 if failed else 0
