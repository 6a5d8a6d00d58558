"""The keywords command."""

from tlsdesk.cli.terminal import Commands


def add_commands(commands: Commands) -> None:
    pass
