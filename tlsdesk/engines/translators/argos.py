"""Argos Translate packages, run directly on CTranslate2.

`argostranslate.translate` is never imported: it loads torch, downloads sentence splitters and
logs the text. Our sentences are already split, so they go to the package's model in batches.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from tlsdesk.domain.errors import TranslationError
from tlsdesk.domain.models import ARGOS_CODES
from tlsdesk.engines.device import load_on_best_device
from tlsdesk.engines.models.folder import model_folders
from tlsdesk.engines.translators.protocol import PairModel

BEAM_SIZE = 4
MOST_LOADED = 3
_LANGUAGES = {"zt": "zh", "pb": "pt"} | {its: ours for ours, its in ARGOS_CODES.items()}
# The models saw few longer sentences, and drop clauses from them.
_MOST_TOKENS = 150
_BREAKS = (re.compile(r"[;:；：]\s*"), re.compile(r",\s+|[，、،]\s*"), re.compile(r"\s+"))
# With a patience of 1, weak beams that end early can stop the search and lose a clause.
_USUAL = {"length_penalty": 0.2, "patience": 2}
_CAUTIOUS = {
    "length_penalty": 1,
    "patience": 2,
    "no_repeat_ngram_size": 4,
    "repetition_penalty": 1.2,
}


@lru_cache(maxsize=MOST_LOADED)
def load_model(model_folder: Path, version: str) -> Any:
    import ctranslate2

    # The default compute type: "auto" is known to garble some packages on some processors.
    return load_on_best_device(
        ctranslate2.Translator,
        model_folder,
        lambda model: model.translate_batch([["."]], max_decoding_length=2),
    )


class ArgosModel:
    def __init__(self, package: Any) -> None:
        self._package = package
        self._tokenizer = package.tokenizer
        self.folder: Path = package.package_path
        self.codes: tuple[str, str] = (package.from_code.strip(), package.to_code.strip())
        self.name = package_name(*self.codes)
        self.package_version = str(package.package_version)
        size = (self.folder / "model" / "model.bin").stat().st_size
        self.version = f"{self.name} {self.package_version} ({size} bytes)"

    def translate(self, sentences: Sequence[str], *, cautious: bool = False) -> list[str]:
        prefix = self._package.target_prefix
        try:
            split = [list(self._parts(sentence)) for sentence in sentences]
            parts = [part for parts in split for part in parts]
            results = load_model(self.folder / "model", self.version).translate_batch(
                parts,
                target_prefix=[[prefix]] * len(parts) if prefix else None,
                beam_size=BEAM_SIZE,
                replace_unknowns=True,
                max_batch_size=len(sentences),
                max_decoding_length=min(250, 3 * max(map(len, parts)) + 20),
                **(_CAUTIOUS if cautious else _USUAL),
            )
        except (OSError, RuntimeError, ValueError) as error:
            cause = f"failed: {error}" if self.folder.exists() else "was removed while in use."
            raise TranslationError(f"The Argos package {self.name} {cause}") from error
        texts = (self._tokenizer.decode(r.hypotheses[0][bool(prefix) :]).strip() for r in results)
        return [" ".join(islice(texts, len(parts))) for parts in split]

    def _parts(self, sentence: str) -> Iterator[list[str]]:
        """A very long sentence is halved, at the strongest break near its middle."""
        tokens = self._tokenizer.encode(sentence)
        if len(tokens) <= _MOST_TOKENS:
            yield tokens
            return
        middle, quarter = len(sentence) // 2, len(sentence) // 4
        found = ([m.end() for m in b.finditer(sentence, quarter, 3 * quarter)] for b in _BREAKS)
        cut = min(next(filter(None, found), [middle]), key=lambda end: abs(end - middle))
        yield from self._parts(sentence[:cut].strip())
        yield from self._parts(sentence[cut:].strip())


def read_package(folder: Path) -> ArgosModel | None:
    """None for a folder that is no whole package: one such must not hide the others."""
    from argostranslate.package import Package

    try:
        return ArgosModel(Package(folder))
    except (OSError, ValueError, AttributeError, TypeError):
        return None


class Argos:
    name = "Argos"
    has_cautious_mode = True
    is_rough = can_invent = False
    batch_size = 16

    def __init__(self, folders: Sequence[Path] | None = None) -> None:
        """By default, Argos Translate's own folders and then ours, whose packages win."""
        self._folders = folders

    def packages(self) -> dict[tuple[str, str], ArgosModel]:
        """By Argos's own codes."""
        from argostranslate import settings

        folders = self._folders or [*settings.package_dirs, *model_folders()]
        found = (read_package(path) for each in folders for path in sorted(each.glob("[!.]*")))
        return {model.codes: model for model in found if model}

    def models(self) -> dict[tuple[str, str], PairModel]:
        packages = self.packages()
        found: dict[tuple[str, str], PairModel] = {}
        for (source, target), model in packages.items():
            found.setdefault(
                (_LANGUAGES.get(source, source), _LANGUAGES.get(target, target)), model
            )
            found[source, target] = model
        for (source, target), model in packages.items():
            if source == "zt" and ("zh", target) in packages:
                found["zh", target] = BothScripts(packages["zh", target], model)
        return found


class BothScripts:
    """Chinese is one language to us, and two to Argos."""

    def __init__(self, simplified: PairModel, traditional: PairModel) -> None:
        self._models = (simplified, traditional)
        self.version = f"{simplified.version} | {traditional.version}"

    def translate(self, sentences: Sequence[str], *, cautious: bool = False) -> list[str]:
        done: dict[str, str] = {}
        for is_traditional, model in enumerate(self._models):
            if some := [each for each in sentences if _is_traditional(each) == is_traditional]:
                done |= zip(some, model.translate(some, cautious=cautious), strict=True)
        return [done[sentence] for sentence in sentences]


def _is_traditional(text: str) -> bool:
    """Each script has an old encoding that lacks the other's characters."""
    characters = "".join(each for each in text if "\u4e00" <= each <= "\u9fff")
    return len(characters.encode("big5", "ignore")) > len(characters.encode("gb2312", "ignore"))


def package_name(source: str, target: str) -> str:
    return f"translate-{ARGOS_CODES.get(source, source)}_{ARGOS_CODES.get(target, target)}"
