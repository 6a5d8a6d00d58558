"""Installed models, and what they make possible."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

ROUGH = "Apertium's translations are rough: it goes word by word, and can change the sense."
ARGOS_CODES = {"no": "nb", "fil": "tl"}
"""Where its index has other codes than ours."""
# Those that the Argos index had to and from English in 2025. It may have gained some since.
_ARGOS_LANGUAGES = frozenset(
    "ar az bg bn ca cs da de el en eo es et eu fa fi fr ga gl he hi hu id it ja ko ky lt lv ms "  # noqa: SIM905
    "nb nl pl pt ro ru sk sl sq sv th tl tr uk ur vi zh".split()
)


def is_rough(route: str) -> bool:
    return route.startswith("Apertium")


def argos_pair(source: str, target: str) -> str:
    """What to download for these languages; nothing if Argos is not known to have them."""
    codes = [ARGOS_CODES.get(lang, lang) for lang in (source, target)]
    return "-".join(codes) if _ARGOS_LANGUAGES.issuperset(codes) else ""


class ModelKind(StrEnum):
    ARGOS = "Argos package"
    APERTIUM = "Apertium pair"
    SBERT = "sentence encoder"
    VECTORS = "word vectors"


class Origin(StrEnum):
    TLSDESK = "installed here"
    BUILT_IN = "built in"
    ARGOS = "installed by Argos Translate"
    SYSTEM = "system package"


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    kind: ModelKind
    version: str
    licence: str
    origin: Origin
    folder: Path | None = None
    size: int | None = None
    """In bytes."""


class Reach(StrEnum):
    DIRECT = "direct"
    PIVOT = "pivot"
    MISSING = "missing"


class Pair(NamedTuple):
    source: str
    target: str
    reach: Reach
    route: str
    missing_packages: tuple[str, ...]
    """What Argos lacks for this pair, even where Apertium serves it."""


class Need(NamedTuple):
    """How one of a project's languages is read."""

    pair: Pair
    articles: int

    @property
    def download(self) -> str:
        """What would give it a better translator, if anything would."""
        source, target, _, route, _ = self.pair
        return argos_pair(source, target) if not route or is_rough(route) else ""


class GlossaryTerm(NamedTuple):
    """How a name comes out of machine translation."""

    name: str
    variants: tuple[str, ...]
    lang: str = ""
    """The language translated into; empty for all."""
