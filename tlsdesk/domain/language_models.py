"""The analyst's own language model, and what it proposes."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import PureWindowsPath
from urllib.parse import urlsplit

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.timelines import Citation, Entry


@dataclass(frozen=True, slots=True)
class LanguageModel:
    """On a llama.cpp or Ollama server."""

    address: str
    model: str = ""
    """By default, the first that the server lists."""
    translates: bool = False
    """Also unasked, wherever Argos has no route. Only one on this machine ever does."""
    may_leave_machine: bool = False
    """The analyst has confirmed that articles may be sent to another."""

    @property
    def name(self) -> str:
        """llama.cpp calls a model by its path, which reports should not print."""
        return PureWindowsPath(self.model).name.removesuffix(".gguf")

    @property
    def url(self) -> str:
        """Of its API, from an address as people type or paste it."""
        typed = self.address.strip()
        with suppress(ValueError):
            parts = urlsplit(typed if "://" in typed else f"http://{typed}")
            is_plain = parts.username is None and not any(c in typed for c in "?#\\ \t\r\n")
            if parts.scheme in ("http", "https") and parts.hostname and is_plain:
                # So that no resolver decides where the articles go.
                host = "127.0.0.1" if parts.hostname == "localhost" else parts.hostname
                place = (f"[{host}]" if ":" in host else host) + f":{parts.port}" * bool(parts.port)
                path = parts.path.rstrip("/").removesuffix("/chat/completions").removesuffix("/v1")
                return f"{parts.scheme}://{place}{path}/v1"
        raise InputError(f"'{typed}' is not a server's address; give one such as localhost:11434")

    @property
    def is_local(self) -> bool:
        """Ollama passes what its "cloud" models are asked on to its own servers."""
        try:
            is_loopback = ip_address(urlsplit(self.url).hostname or "").is_loopback
        except ValueError:
            return False
        return is_loopback and not self.model.casefold().endswith((":cloud", "-cloud"))

    def check_consent(self) -> None:
        if not (self.is_local or self.may_leave_machine):
            raise InputError(
                f"The language model at {self.address} does not run on this machine. "
                "To use it, confirm that articles will leave the machine"
            )


@dataclass(frozen=True, slots=True)
class Rewrite:
    """A proposal for one entry. Nothing changes until the analyst takes it."""

    entry: Entry
    text: str
    """Empty if it is withheld."""
    lang: str
    evidence: tuple[Citation, ...]
    """All that the model was given."""
    written_by: str
    withheld: str = ""
    """Why, as the end of "The proposal…"."""
