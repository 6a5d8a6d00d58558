"""Commands on methods: methods, evaluate, compare, stats and learn."""

from argparse import ArgumentParser, Namespace
from dataclasses import fields, replace
from itertools import product
from pathlib import Path

from tlsdesk.cli.terminal import (
    Commands,
    add_command,
    clear_progress,
    print_json,
    print_row,
    show_progress,
    warn,
)
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline import methods
from tlsdesk.domain.timeline.comparisons import Statistics
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.wording import comma_separated
from tlsdesk.workspace import Workspace

_PARTS = [part.name for part in fields(Method)]
_PROFILE_HELP = "content (the default) or tilse"


def add_method_options(parser: ArgumentParser) -> None:
    for part in _PARTS:
        choices = ", ".join(methods.CHOICES.get(part, ())) or None
        kind = float if part == "threshold" else str
        parser.add_argument(f"--{part.replace('_', '-')}", type=kind, metavar="X", help=choices)


def chosen_method(options: Namespace, base: Method) -> Method:
    given = {part: getattr(options, part) for part in _PARTS}
    return replace(base, **{part: value for part, value in given.items() if value is not None})


def add_commands(commands: Commands) -> None:
    add_command(commands, "methods", _methods).add_argument("--json", action="store_true")

    parser = add_command(commands, "evaluate", _evaluate)
    parser.add_argument("system", type=Path, metavar="SYSTEM")
    parser.add_argument("references", type=Path, nargs="+", metavar="REFERENCE")
    parser.add_argument("--lang", required=True, metavar="L")
    parser.add_argument("--profile", default="content", help=_PROFILE_HELP)
    parser.add_argument("--json", action="store_true")

    parser = add_command(commands, "compare", _compare)
    _add_project(parser)
    parser.add_argument(
        "--targets",
        type=comma_separated,
        default=(),
        metavar="a,b",
        help="default: all with a ground truth",
    )
    add_method_options(parser)
    parser.add_argument(
        "--ratio", type=float, metavar="R", help="instead of the ground truth's length"
    )
    parser.add_argument("--profile", default="content", help=_PROFILE_HELP)
    parser.add_argument("--out", type=Path, metavar="FILE.csv")

    parser = add_command(commands, "method", _method)
    _add_project(parser)
    add_method_options(parser)
    parser.add_argument("--reset", action="store_true", help="start from the default method")

    _add_project(add_command(commands, "stats", _stats))
    parser = add_command(commands, "learn", _learn)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--undo", action="store_true", help="take back the last lesson")


def _add_project(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--topic", help="needed when the project has several")


def _methods(options: Namespace) -> int:
    """list the names that `run` accepts"""
    from tlsdesk.workspace.models import encoder_names

    names = {
        "strategies": methods.STRATEGIES,
        "date_rankers": methods.DATE_RANKERS,
        "summarizers": methods.SUMMARIZERS,
        "encoders": (*encoder_names(), methods.TF_IDF),
        "edge_weights": methods.EDGE_WEIGHTS,
        "candidates": methods.CANDIDATES,
    }
    if options.json:
        print_json(names)
    else:
        for part, choices in names.items():
            print_row(part, ", ".join(choices))
    return 0


def _evaluate(options: Namespace) -> int:
    """score a timeline file against one or more references"""
    from tlsdesk.workspace.scores import score_files

    scores = score_files(options.system, options.references, options.lang, options.profile)
    if options.json:
        print_json(scores)
    else:
        for name, value in scores.items():
            print_row(name, f"{value:.4f}")
    return 0


def _compare(options: Namespace) -> int:
    """score a grid of methods against the ground truth; each part takes a list, or `all`"""
    from tlsdesk.workspace.scores import check_csv, save_trials, trials_as_csv

    axes = {}
    for part in _PARTS:
        given = getattr(options, part)
        if given == "all" and part in methods.CHOICES:
            axes[part] = methods.CHOICES[part]
        elif given is not None:
            axes[part] = (given,) if part == "threshold" else comma_separated(given)
    grid = [Method(**dict(zip(axes, values, strict=True))) for values in product(*axes.values())]  # type: ignore[arg-type]
    if options.out:
        check_csv(options.out)
    trials = []
    with Workspace(options.project) as workspace:
        for trial in workspace.compare(
            grid,
            options.topic,
            languages=options.targets,
            ratio=options.ratio,
            profile=options.profile,
            progress=show_progress,
        ):
            trials.append(trial)
            if trial.problem:
                warn(f"not run ({trial.truth.lang}, {trial.method}): {trial.problem}")
    if not any(trial.scores for trial in trials):
        raise InputError("None of the combinations could run")
    clear_progress()
    if options.out:
        save_trials(trials, options.out)
    else:
        print(trials_as_csv(trials), end="")
    return 0


def _method(options: Namespace) -> int:
    """show or set the method that a topic's runs use"""
    with Workspace(options.project) as workspace:
        before = workspace.method(options.topic)
        method = chosen_method(options, Method() if options.reset else before)
        if method != before:
            workspace.set_method(method, options.topic)
    print(method)
    return 0


def _stats(options: Namespace) -> int:
    """count articles and dates by topic and language"""
    with Workspace(options.project) as workspace:
        names = [options.topic] if options.topic else [topic.name for topic in workspace.topics()]
        rows = [row for name in names for row in workspace.statistics(name)]
    for row in [Statistics._fields, *rows]:
        print_row(*("" if cell is None else cell for cell in row))
    return 0


def _learn(options: Namespace) -> int:
    """adapt the default method to this project's ground truths and judged entries"""
    with Workspace(options.project) as workspace:
        if options.undo:
            workspace.undo_learning()
        else:
            for gain in workspace.learn(show_progress):
                print_row(gain)
    return 0
