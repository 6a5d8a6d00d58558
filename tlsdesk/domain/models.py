"""Installed models, and what they make possible."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple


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


class GlossaryTerm(NamedTuple):
    """How a name comes out of machine translation."""

    name: str
    variants: tuple[str, ...]
    lang: str = ""
    """The language translated into; empty for all."""
