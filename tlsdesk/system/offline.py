"""The switch that forbids all use of the network. It is a file, so every process sees it."""

from pathlib import Path

import platformdirs

from tlsdesk.domain.errors import TlsdeskError


class OfflineError(TlsdeskError):
    """The network was asked for while the offline switch is on."""


def _switch() -> Path:
    return platformdirs.user_config_path("tlsdesk", False) / "offline"


def is_offline() -> bool:
    try:
        return _switch().exists()
    except OSError:  # A switch that cannot be read may be on.
        return True


def set_offline(offline: bool) -> None:
    try:
        if offline:
            _switch().parent.mkdir(parents=True, exist_ok=True)
            _switch().touch()
        else:
            _switch().unlink(missing_ok=True)
    except OSError as error:
        raise TlsdeskError(f"{_switch()} could not be changed: {error.strerror}") from error


def require_network() -> None:
    if is_offline():
        raise OfflineError(
            "The offline switch forbids all use of the network. "
            "Turn off Work offline in the window, or run: tlsdesk offline off"
        )
