"""Commands that take something back or settle it: imports, erase and conflicts."""

import sys
from pathlib import Path

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_json, print_row, print_text, show_progress, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.workspace import Workspace

_yes = options.flag("--yes", help="erase without asking")


@tlsdesk.command(exclusive=("--undo", "--json"))
@options.project
@options.number("--undo", metavar="ID", help="take this one back")
@options.as_json()
def imports(project: Path, undo: int | None, as_json: bool) -> None:
    """list imports, collections and merges, or undo one"""
    with Workspace(project) as workspace:
        if undo is not None:
            print_text(workspace.undo_import(undo))
            return
        for past in workspace.imports():
            if as_json:
                print_json(past._asdict())
            else:
                print_row(
                    past.id, past.made, past.name, "undone" if past.is_undone else past.outcome
                )


@tlsdesk.command()
@options.project
@click.argument("ids", metavar="ARTICLE_ID...", type=int, nargs=-1, required=True)
@_yes
def erase(project: Path, ids: list[int], yes: bool) -> None:
    """destroy articles for good, with every quotation of them"""
    with Workspace(project) as workspace:
        plan = workspace.plan_erasure(ids)
        warn(*(f"article: {title}" for title in plan.titles))
        warn(*(f"line: {line}" for line in plan.lines), str(plan))
        _confirm(yes)
        workspace.erase_articles(ids, progress=show_progress)
    print_text("Erased. Backups still hold them.")


def _confirm(yes: bool) -> None:
    if not yes:
        print("Erase? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
            raise InputError("Nothing was erased; answer yes, or add --yes")


@tlsdesk.command(exclusive=("--pick", "--json"))
@options.project
@options.number("--pick", nargs=2, metavar="ID N", help="keep version N of this conflict")
@_yes
@options.as_json()
def conflicts(project: Path, pick: tuple[int, int] | None, yes: bool, as_json: bool) -> None:
    """list what two merged projects changed differently, or pick a version"""
    with Workspace(project) as workspace:
        held = {conflict.id: conflict for conflict in workspace.conflicts()}
        if pick:
            if not (conflict := held.get(pick[0])):
                raise InputError(f"The project has no conflict {pick[0]}")
            if conflict.to_erase and pick[1] == len(conflict.choices):
                warn(str(workspace.plan_erasure([conflict.to_erase])))
                _confirm(yes)
            workspace.pick(conflict, pick[1] - 1, progress=show_progress)
            return
    for conflict in held.values():
        if as_json:
            print_json(conflict._asdict() | {"choices": [c._asdict() for c in conflict.choices]})
            continue
        print_row(conflict.id, conflict.subject)
        for number, choice in enumerate(conflict.choices, 1):
            print_row("", number, choice.merged_from or "here", choice.text)
