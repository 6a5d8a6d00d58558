"""The group that every command joins, and the spellings that click lacks."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import click

from tlsdesk import __version__

# Not "-", a negative number or a search such as "-football oil".
_OPTION = re.compile(r"-(?!\.?\d)[^ ]+$|--[\w-]+=")


class Command(click.Command):
    """Its docstring is its help, and what it returns is its exit status.

    An option whose metavar ends in "..." takes all the values that follow it.
    """

    def __init__(self, name: str, exclusive: Sequence[str] = (), **named: Any) -> None:
        super().__init__(name, short_help=named["help"], **named)
        self._exclusive = [exclusive, *(p.opts + p.secondary_opts for p in self.params)]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:  # A line that is being completed is unfinished.
            words = list(takewhile("--".__ne__, args))
            named = {word.partition("=")[0] for word in words}
            for names in self._exclusive:
                if len(both := [name for name in names if name in named]) > 1:
                    ctx.fail(f"{both[0]} cannot be used with {both[1]}")
            args = self._one_value_each(ctx, words) + args[len(words) :]
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = ctx  # The parser leaves it out of some, which would not name the command.
            raise

    def _one_value_each(self, ctx: click.Context, words: list[str]) -> list[str]:
        options = {p.opts[0]: p for p in self.params if isinstance(p, click.Option)}
        runs: list[list[str]] = [[]]
        for word in words:
            runs.append([word]) if _OPTION.match(word) else runs[-1].append(word)
        spelled = runs[0]
        for name, *values in runs[1:]:
            option = options.get(name)
            metavar = option.metavar or "" if option else ""
            # Click would take the next option for the value, and send `--topic --plan`.
            if option and not option.is_flag and len(values) < option.nargs and metavar[:1] != "[":
                ctx.fail(f"{name} needs {metavar or 'a value'}")
            if metavar.endswith("..."):
                spelled += (f"{name}={value}" for value in values)
            else:
                spelled += (name, *values)
        return spelled


class Group(click.Group):
    command_class = Command

    def __init__(self, name: str, **named: Any) -> None:
        super().__init__(name, no_args_is_help=False, short_help=named["help"], **named)


tlsdesk = Group(
    "tlsdesk",
    help="Draft timelines from news in several languages. With no command, open the window.",
    subcommand_metavar="[PROJECT | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
click.version_option(__version__, message="%(prog)s %(version)s")(tlsdesk)
