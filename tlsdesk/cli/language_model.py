"""Commands on the analyst's own language model."""

import json
from dataclasses import asdict
from datetime import date
from pathlib import Path

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.models import group
from tlsdesk.cli.terminal import print_row, print_text, show_progress
from tlsdesk.workspace import LanguageModel, Rewrite, Status, Workspace, models


@group.command()
@click.argument("address", required=False)
@click.option("--model", default="", metavar="NAME", help="default: the first that it lists")
@options.flag("--translate", help="also translate with it, wherever Argos has no route")
@options.flag("--articles-may-leave", help="needed for a server that is not on this machine")
def connect(address: str | None, model: str, translate: bool, articles_may_leave: bool) -> None:
    """use your own llama.cpp or Ollama server, such as localhost:11434, or show which is used"""
    if address:
        wanted = LanguageModel(address, model, translate, articles_may_leave)
        models.connect(wanted, progress=show_progress)
    if chosen := models.language_model():
        place = "on this machine" if chosen.is_local else "articles leave this machine"
        print_row(chosen.address, chosen.name, place)


@group.command()
def disconnect() -> None:
    """use no language model"""
    models.disconnect()


@tlsdesk.command(exclusive=("--json", "--ask"))
@options.project
@options.number("--timeline", "timeline_id", required=True, metavar="ID")
@options.period
@options.as_json()
@options.flag("--ask", help="whether to take each proposal; otherwise nothing is stored")
def rewrite(
    project: Path, timeline_id: int, start: date | None, end: date | None, as_json: bool, ask: bool
) -> None:
    """print your language model's proposals for a timeline's entries, beside their evidence"""
    with Workspace(project) as workspace:
        timeline = workspace.timeline(timeline_id)
        chosen = [
            entry
            for entry in timeline.entries
            if entry.status != Status.REJECTED
            and (start or date.min) <= entry.day <= (end or date.max)
        ]
        for proposal in workspace.rewrite(timeline, chosen, progress=show_progress):
            (_print_json if as_json else print_proposal)(proposal)
            if ask and proposal.text and click.confirm("Take it?", err=True):
                workspace.take_rewrite(proposal)


def print_proposal(proposal: Rewrite) -> None:
    label = f"machine-written by {proposal.written_by}"
    shown = f"{proposal.text} [{label}]" if proposal.text else f"[withheld: it {proposal.withheld}]"
    print_row(proposal.entry.when.iso, shown)
    for cited in proposal.evidence:
        print_row("", f"article {cited.article_id}", cited.quote)


def _print_json(proposal: Rewrite) -> None:
    fields = {"date": proposal.entry.when.iso, **asdict(proposal), "entry": proposal.entry.text}
    print_text(json.dumps(fields, ensure_ascii=False))
