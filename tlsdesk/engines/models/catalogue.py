"""Every model that tlsdesk can use, whoever installed it."""

import re
from pathlib import Path

from tlsdesk.domain.models import Model, ModelKind, Origin
from tlsdesk.engines.encoders import builtin
from tlsdesk.engines.models.folder import UNKNOWN_LICENCE, folder_size, own_models
from tlsdesk.engines.translators.apertium import Apertium
from tlsdesk.engines.translators.argos import Argos

_LICENCE = re.compile(r"licen[cs]e(?:d under|:) +([^\n]{2,60}?)\.?$", re.IGNORECASE | re.MULTILINE)


def stated_licence(folder: Path) -> str:
    readme = folder / "README.md"
    found = readme.is_file() and _LICENCE.search(readme.read_text("utf-8", "replace"))
    return found[1].strip() if found else UNKNOWN_LICENCE


def argos_models() -> list[Model]:
    own = {model.folder: model for model in own_models()}
    return [
        own.get(found.folder)
        or Model(
            *(found.name, ModelKind.ARGOS, found.package_version, stated_licence(found.folder)),
            *(Origin.ARGOS, found.folder, folder_size(found.folder)),
        )
        for found in Argos().packages().values()
    ]


def all_models() -> list[Model]:
    version = builtin.builtin_version()
    size = builtin.TABLE.stat().st_size
    return [
        Model(builtin.NAME, ModelKind.SBERT, version, "CC BY-SA 4.0", Origin.BUILT_IN, size=size),
        *dict.fromkeys([*own_models(), *argos_models()]),
        *(
            Model(f"apertium-{mode.mode}", ModelKind.APERTIUM, "", "GPL", Origin.SYSTEM)
            for mode in Apertium().models().values()
        ),
    ]
