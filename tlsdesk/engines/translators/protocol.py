"""What a translation engine must offer."""

from collections.abc import Mapping, Sequence
from typing import Protocol


class PairModel(Protocol):
    """Translates one language into one other."""

    @property
    def version(self) -> str:
        """Differs whenever the output may."""

    def translate(self, sentences: Sequence[str], *, cautious: bool = False) -> list[str]:
        """One for each sentence. `cautious` asks for safer decoding. Raises `TranslationError`."""


class Translator(Protocol):
    name: str
    has_cautious_mode: bool
    is_rough: bool
    """It goes by a dictionary, and takes a name for any word that is spelled alike."""
    can_invent: bool
    """What it writes is withheld unless it passes the checks."""
    batch_size: int
    """Sentences in one call: few enough that a cancel between calls feels prompt."""

    def models(self) -> Mapping[tuple[str, str], PairModel]:
        """What is installed, by source and target language."""
