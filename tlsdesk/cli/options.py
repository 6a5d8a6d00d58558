"""Arguments, options and kinds of value that several commands share."""

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from datetime import date
from functools import partial, reduce
from pathlib import Path
from typing import Any

import click

from tlsdesk.domain.timeline.exports import FORMATS
from tlsdesk.domain.timeline.methods import CHOICES, Method
from tlsdesk.domain.wording import comma_separated

Decorator = Callable[[Any], Any]

# The workspace says better what is wrong with a path.
PATH = click.Path(path_type=Path, readable=False)
PATH_OR_NAME = click.Path(readable=False)
METHOD_PARTS = [part.name for part in fields(Method)]


def together(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda done, each: each(done), reversed(decorators), command)


def one_of(names: Iterable[object]) -> click.Choice[str]:
    return click.Choice(list(map(str, names)), case_sensitive=False)


def _day(typed: str, *, is_end: bool = False) -> date | None:
    from tlsdesk.workspace.inputs import typed_bound

    return typed_bound(typed, is_end=is_end)


def _reading_language() -> str:
    from tlsdesk.workspace import models

    return models.reading_language()


def _last_day(typed: str) -> date | None:
    return _day(typed, is_end=True)


def chosen_method(given: dict[str, Any], base: Method) -> Method:
    return replace(base, **{part: given[part] for part in METHOD_PARTS if given[part] is not None})


flag = partial(click.option, is_flag=True)
listing = partial(click.option, type=comma_separated, default="", metavar="a,b")
number = partial(click.option, type=int, metavar="N")
paths = partial(click.argument, type=PATH, nargs=-1, required=True)
lang = partial(click.option, "--lang", metavar="L")
target = partial(click.option, metavar="L", default=_reading_language)
topic = partial(click.option, "--topic", metavar="T", help="needed when the project has several")
as_json = partial(flag, "--json", "as_json", help="print JSON Lines")
out = partial(click.option, "--out", type=PATH, metavar="FILE")
outs = partial(
    out,
    multiple=True,
    help=f"ends in one of {' '.join(each.suffix for each in FORMATS.values())}; may be repeated",
)
project = click.argument("project", type=PATH)
day = partial(click.option, type=_day, metavar="D")
period = together(
    day("--from", "start", help="the first day, month or year"),
    day("--to", "end", type=_last_day, help="the last day, month or year"),
)
day_order = click.option(
    "--day-first/--month-first",
    default=None,
    help="read 01/02/2011 as 1 February or as 2 January, unless the file shows otherwise",
)
method = together(
    *(
        click.option(
            f"--{part.replace('_', '-')}",
            type=float if part == "threshold" else str,
            metavar="X",
            help=", ".join(CHOICES.get(part, ())),
        )
        for part in METHOD_PARTS
    )
)
