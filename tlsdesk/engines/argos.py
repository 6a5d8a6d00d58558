"""Argos Translate packages, run directly on CTranslate2.

`argostranslate.translate` is never imported: it loads torch, downloads sentence splitters and
logs the text. Our sentences are already split, so they go to the package's model in batches.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from tlsdesk.domain.errors import TranslationError

_LANGUAGES = {"zt": "zh", "pb": "pt"}
_BEAM_SIZE = 4
_LENGTH_PENALTY = 0.2
_MAX_TOKENS = 512


@lru_cache(maxsize=4)
def _load(model_folder: Path, version: str) -> Any:
    import ctranslate2

    # The default compute type: "auto" is known to garble some packages on some processors.
    return ctranslate2.Translator(str(model_folder), device="cpu")


class ArgosModel:
    def __init__(self, package: Any) -> None:
        self._package = package
        weights = (package.package_path / "model" / "model.bin").stat()
        self.name = package_name(package.from_code, package.to_code)
        self.version = f"{self.name} {package.package_version} ({weights.st_size} bytes)"

    def translate(self, sentences: Sequence[str]) -> list[str]:
        package, prefix = self._package, self._package.target_prefix
        try:
            results = _load(package.package_path / "model", self.version).translate_batch(
                [package.tokenizer.encode(sentence) for sentence in sentences],
                target_prefix=[[prefix]] * len(sentences) if prefix else None,
                beam_size=_BEAM_SIZE,
                length_penalty=_LENGTH_PENALTY,
                patience=2,
                replace_unknowns=True,
                max_input_length=0,
                max_decoding_length=_MAX_TOKENS,
            )
        except (OSError, RuntimeError, ValueError) as error:
            raise TranslationError(f"The Argos package {self.name} failed: {error}") from error
        outputs = (result.hypotheses[0][bool(prefix) :] for result in results)
        return [package.tokenizer.decode(tokens).strip() for tokens in outputs]


class Argos:
    name = "Argos"
    batch_size = 8

    def __init__(self, folders: Sequence[Path] | None = None) -> None:
        """By default, the folders that Argos Translate installs its packages in."""
        self._folders = folders

    def models(self) -> dict[tuple[str, str], ArgosModel]:
        from argostranslate import settings
        from argostranslate.package import Package

        folders = settings.package_dirs if self._folders is None else self._folders
        found = {}
        for metadata in sorted(
            path for folder in folders for path in folder.glob("*/metadata.json")
        ):
            try:
                package = Package(metadata.parent)
                model = ArgosModel(package)
            except (OSError, ValueError, AttributeError):
                continue  # One broken folder must not hide the others.
            if package.from_code and package.to_code and hasattr(package, "tokenizer"):
                codes = (package.from_code, package.to_code)
                source, target = (_LANGUAGES.get(code, code) for code in codes)
                if (source, target) == codes or (source, target) not in found:
                    found[source, target] = model
        return found


def package_name(source: str, target: str) -> str:
    return f"translate-{source}_{target}"
