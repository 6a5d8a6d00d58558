"""Apertium, the rule-based translator, where the system has it."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from tlsdesk.domain.errors import TranslationError
from tlsdesk.domain.languages import find_language

_TIMEOUT_SECONDS = 60
# A blank line ends a sentence for Apertium, and comes back where it was.
_SEPARATOR = "\n\n"
# It gives a capital to the first word that it knows, even after a name. A number takes that turn.
_OPENING, _OPENED = "0: ", re.compile(r"^0 ?: ?")


def _run(program: str, *arguments: str, text: str = "") -> str:
    try:
        return subprocess.run(
            [program, *arguments],
            input=text,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
            check=False,
        ).stdout
    except (OSError, subprocess.TimeoutExpired) as error:
        raise TranslationError(f"Apertium could not be run: {error}") from error


@dataclass(frozen=True)
class ApertiumMode:
    program: str
    mode: str
    version: str

    def translate(self, sentences: Sequence[str], *, cautious: bool = False) -> list[str]:
        text = _SEPARATOR.join(_OPENING + " ".join(sentence.split()) for sentence in sentences)
        output = _run(self.program, "-u", self.mode, text=text + "\n")
        parts = output.strip().split(_SEPARATOR)
        translations = [_OPENED.sub("", " ".join(part.split())) for part in parts]
        if len(translations) != len(sentences) or not all(translations):
            raise TranslationError(
                f"Apertium's {self.mode} gave no usable output; check that it and cg3 are installed"
            )
        return [
            new[0].upper() + new[1:] if old[:1].isupper() else new
            for old, new in zip(sentences, translations, strict=True)
        ]


class Apertium:
    name = "Apertium"
    has_cautious_mode = can_invent = False
    is_rough = True
    batch_size = 200

    def models(self) -> dict[tuple[str, str], ApertiumMode]:
        program = shutil.which("apertium")
        if program is None:
            return {}
        version = _run(program, "-V").strip()
        found = {}
        for mode in _run(program, "-l").split():
            codes = mode.split("-")
            # Longer names, such as spa-eng_US and eco-fr-es, are variants of a plain mode.
            if len(codes) == 2 and "_" not in mode:
                source, target = map(find_language, codes)
                if source and target:
                    found[source, target] = ApertiumMode(program, mode, f"{version} {mode}")
        return found
