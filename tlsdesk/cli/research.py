"""Commands on methods: methods, evaluate, compare, method, stats and learn."""

from itertools import product
from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_json, print_row, print_text, show_progress, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline import methods
from tlsdesk.domain.timeline.comparisons import Statistics
from tlsdesk.domain.wording import comma_separated
from tlsdesk.workspace import Method, Workspace
from tlsdesk.workspace.models import encoder_names
from tlsdesk.workspace.scores import check_csv, save_trials, score_files, trials_as_csv

_profile = click.option("--profile", default="content", help="content (the default) or tilse")


@tlsdesk.command("methods")
@options.as_json()
def list_methods(as_json: bool) -> None:
    """list the names that `run` accepts"""
    names = {
        "strategies": methods.CHOICES["strategy"],
        "date_rankers": methods.CHOICES["date_ranker"],
        "summarizers": methods.CHOICES["summarizer"],
        "encoders": (*encoder_names(), methods.TF_IDF),
        "edge_weights": methods.CHOICES["edge_weight"],
        "candidates": methods.CHOICES["candidates"],
    }
    if as_json:
        print_json(names)
    else:
        for part, choices in names.items():
            print_row(part, ", ".join(choices))


@tlsdesk.command()
@click.argument("system", type=options.PATH)
@options.paths("references")
@options.lang(required=True)
@_profile
@options.as_json()
def evaluate(system: Path, references: list[Path], lang: str, profile: str, as_json: bool) -> None:
    """score a timeline file against one or more references"""
    scores = score_files(system, references, lang, profile)
    if as_json:
        print_json(scores)
    else:
        for name, value in scores.items():
            print_row(name, f"{value:.4f}")


@tlsdesk.command()
@options.project
@options.topic()
@options.listing("--targets", "languages", help="default: all with a ground truth")
@options.method
@click.option("--ratio", type=float, metavar="R", help="instead of the ground truth's length")
@_profile
@options.out(metavar="FILE.csv")
def compare(project: Path, out: Path | None, **given: Any) -> None:
    """score a grid of methods against the ground truth; each part takes a list, or `all`"""
    axes: dict[str, tuple[Any, ...]] = {}
    for part in options.METHOD_PARTS:
        typed = given.pop(part)
        if typed == "all" and part in methods.CHOICES:
            axes[part] = methods.CHOICES[part]
        elif typed is not None:
            axes[part] = (typed,) if part == "threshold" else comma_separated(typed)
    grid = [Method(**dict(zip(axes, values, strict=True))) for values in product(*axes.values())]
    if out:
        check_csv(out)
    trials = []
    with Workspace(project) as workspace:
        if out:
            workspace.check_target(out)
        for trial in workspace.compare(grid, **given, progress=show_progress):
            trials.append(trial)
            if trial.problem:
                warn(f"not run ({trial.truth.lang}, {trial.method}): {trial.problem}")
    if not any(trial.scores for trial in trials):
        raise InputError("None of the combinations could run")
    save_trials(trials, out) if out else print_text(trials_as_csv(trials), end="")


@tlsdesk.command()
@options.project
@options.topic()
@options.method
@options.flag("--reset", help="start from the default method")
def method(project: Path, topic: str | None, reset: bool, **parts: Any) -> None:
    """show or set the method that a topic's runs use"""
    with Workspace(project) as workspace:
        before = workspace.method(topic)
        chosen = options.chosen_method(parts, Method() if reset else before)
        if chosen != before:
            workspace.set_method(chosen, topic)
    print_text(chosen)


@tlsdesk.command()
@options.project
@options.topic(help="default: all topics")
def stats(project: Path, topic: str | None) -> None:
    """count articles and dates by topic and language"""
    with Workspace(project) as workspace:
        names = [topic] if topic else [each.name for each in workspace.topics()]
        rows = [row for name in names for row in workspace.statistics(name)]
    for row in [Statistics._fields, *rows]:
        print_row(*("" if cell is None else cell for cell in row))


@tlsdesk.command()
@options.project
@options.flag("--undo", help="take back the last lesson")
def learn(project: Path, undo: bool) -> None:
    """adapt the default method to this project's ground truths and judged entries"""
    with Workspace(project) as workspace:
        if undo:
            workspace.undo_learning()
        else:
            for gain in workspace.learn(show_progress):
                print_row(gain)
