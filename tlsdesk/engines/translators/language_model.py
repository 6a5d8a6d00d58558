"""The analyst's language model as a translator."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from tlsdesk.domain.errors import TlsdeskError, TranslationError
from tlsdesk.domain.language_models import LanguageModel
from tlsdesk.domain.progress import Progress
from tlsdesk.engines.language_model import prompts
from tlsdesk.text.negation import checked_languages


@dataclass(frozen=True)
class _Pair:
    server: LanguageModel
    source: str
    target: str
    progress: Progress

    @property
    def version(self) -> str:
        return f"{self.server.name} (prompt {prompts.VERSION}, {self.source} → {self.target})"

    def translate(self, sentences: Sequence[str], *, cautious: bool = False) -> list[str]:
        from tlsdesk.engines.language_model.client import ask

        waiting = partial(self.progress, "Translating", 0, 0)
        asked = (prompts.translating(each, self.source, self.target) for each in sentences)
        try:
            return [prompts.bare(ask(self.server, *each, waiting), self.target) for each in asked]
        except TlsdeskError as error:
            raise TranslationError(f"{error}.") from error


class ModelTranslator:
    has_cautious_mode = is_rough = False
    can_invent = True
    batch_size = 1

    def __init__(self, server: LanguageModel, progress: Progress) -> None:
        self.name = f"Language model {server.name}"
        self._server, self._progress = server, progress

    def models(self) -> dict[tuple[str, str], _Pair]:
        """Only between languages in which its work can be checked."""
        pairs = permutations(checked_languages(), 2)
        return {pair: _Pair(self._server, *pair, self._progress) for pair in pairs}
