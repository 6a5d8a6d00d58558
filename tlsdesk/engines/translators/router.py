"""Find a way from one language to another, and translate along it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Protocol

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.models import argos_pair
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.engines.language_model.choice import language_model, required_model
from tlsdesk.engines.translators.apertium import Apertium
from tlsdesk.engines.translators.argos import Argos, package_name
from tlsdesk.engines.translators.checks import fault_in
from tlsdesk.engines.translators.language_model import ModelTranslator
from tlsdesk.engines.translators.protocol import PairModel, Translator

_USUAL_PIVOT = "en"
_CHOICES = ("auto", "argos", "apertium", "model", "none")


class TranslationCache(Protocol):
    def lookup(self, route: str, originals: Sequence[str]) -> Mapping[str, str]: ...

    def keep(self, route: str, translations: Mapping[str, str]) -> None: ...

    def keep_shown(self, route: str, translations: Mapping[str, str]) -> None:
        """With their names put back. These are never looked up, since spellings change."""

    def count_known(self, route: str, originals: Sequence[str]) -> int: ...


@dataclass(frozen=True)
class Route:
    engine: Translator
    languages: tuple[str, ...]
    models: tuple[PairModel, ...]

    @property
    def key(self) -> str:
        return " | ".join(model.version for model in self.models)

    def __str__(self) -> str:
        return f"{self.engine.name} {' → '.join(self.languages)}"

    def translate(
        self, sentences: Sequence[str], cache: TranslationCache
    ) -> Iterator[dict[str, str]]:
        """Batch after batch, the cached ones first. Each batch is kept before it is yielded."""
        known = dict(cache.lookup(self.key, sentences))
        yield known
        # Sentences of like length share a batch, so that little of it is padding.
        missing = sorted(set(sentences) - known.keys(), key=lambda text: (len(text), text))
        for first in range(0, len(missing), self.engine.batch_size):
            originals = texts = missing[first : first + self.engine.batch_size]
            for model in self.models:
                texts = self._checked(model, texts)
            batch = {
                original: text for original, text in zip(originals, texts, strict=True) if text
            }
            cache.keep(self.key, batch)
            yield batch

    def _checked(self, model: PairModel, sentences: list[str]) -> list[str]:
        """Whatever looks wrong is tried once more, and replaced only if that looks right."""
        outputs = model.translate(sentences)
        doubtful = [
            n for n, pair in enumerate(zip(sentences, outputs, strict=True)) if fault_in(*pair)
        ]
        if doubtful and self.engine.has_cautious_mode:
            retried = model.translate([sentences[n] for n in doubtful], cautious=True)
            for n, output in zip(doubtful, retried, strict=True):
                outputs[n] = outputs[n] if fault_in(sentences[n], output) else output
        return outputs


class Router:
    def __init__(self, engines: Sequence[Translator]) -> None:
        """An earlier engine's route, even through a pivot, is preferred to a later one's."""
        self._engines = engines
        self.is_off = not engines

    @classmethod
    def named(cls, choice: str, progress: Progress = silent) -> "Router":
        match choice:
            case "auto":
                own = language_model()
                unasked = [own] if own and own.translates and own.is_local else []
                return cls([Argos(), *(ModelTranslator(m, progress) for m in unasked), Apertium()])
            case "model":  # The others take what it may not.
                return cls([ModelTranslator(required_model(), progress), Argos(), Apertium()])
            case "argos" | "apertium":
                return cls([Argos() if choice == "argos" else Apertium()])
            case "none":
                return cls([])
        raise InputError(f"'{choice}' is not a translator; choose from {', '.join(_CHOICES)}")

    @cached_property
    def _installed(self) -> list[tuple[Translator, Mapping[tuple[str, str], PairModel]]]:
        return [(engine, engine.models()) for engine in self._engines]

    def routes(self, source: str, target: str) -> list[Route]:
        """Each engine's best route: direct, else through English, else through another pivot."""
        found = []
        for engine, models in self._installed:
            pivots = sorted({to for _, to in models}, key=lambda lang: (lang != _USUAL_PIVOT, lang))
            for languages in [(source, target), *((source, pivot, target) for pivot in pivots)]:
                pairs = list(pairwise(languages))
                if all(pair in models for pair in pairs):
                    found.append(Route(engine, languages, tuple(models[pair] for pair in pairs)))
                    break
        return found

    def missing_packages(self, source: str, target: str) -> list[str]:
        """The Argos packages that would complete a route. Nearly all go to or from English."""
        have = next((models for engine, models in self._installed if isinstance(engine, Argos)), {})
        if (source, target) in have or not argos_pair(source, target):
            return []
        languages = dict.fromkeys((source, _USUAL_PIVOT, target))
        return [package_name(*pair) for pair in pairwise(languages) if pair not in have]
