"""Translate any sentences into one language: by the best route, with the glossary and the cache."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tlsdesk.domain.errors import TranslationError
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE, language_name
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.wording import counted, listed
from tlsdesk.engines.translators.checks import fault_in
from tlsdesk.engines.translators.glossary import respeller
from tlsdesk.engines.translators.router import Router, TranslationCache


class Translation(NamedTuple):
    text: str
    route: str
    fault: str
    """What still looked wrong after a second try."""


class TranslationService:
    def __init__(
        self,
        target: str,
        router: Router,
        cache: TranslationCache,
        glossary: Iterable[GlossaryTerm],
        progress: Progress,
    ) -> None:
        self.target = target
        self._router, self._cache, self._progress = router, cache, progress
        self._respell = respeller(glossary, target)
        self.before_translating: Callable[[int], None] | None = None
        """Told how many sentences are not in the cache, before any is translated."""
        self.notices: list[str] = []
        """Each failure of an engine, and what had to be left untranslated."""

    def can_translate(self, lang: str) -> bool:
        return bool(self._router.routes(lang, self.target))

    def translate(self, sentences: Sequence[tuple[str, str]]) -> list[Translation | None]:
        """Takes each text and its language. None where it is in the target, or has no route."""
        # Respelled before, so that the engine sees one name, and after, in case it has its own.
        requests = [(self._respell(text), lang) for text, lang in sentences]
        foreign: dict[str, list[str]] = defaultdict(list)
        for text, lang in dict.fromkeys(requests):
            if lang != self.target:
                foreign[lang].append(text)
        total = sum(map(len, foreign.values()))
        if self.before_translating and (count := self._uncached(foreign)):
            self.before_translating(count)
        done: dict[tuple[str, str], Translation] = {}
        for lang, missing in sorted(foreign.items()):
            for route in self._router.routes(lang, self.target):
                try:
                    for batch in route.translate(missing, self._cache):
                        for text, output in batch.items():
                            fault = fault_in(text, output)
                            done[text, lang] = Translation(self._respell(output), str(route), fault)
                        self._progress("Translating", len(done), total)
                except TranslationError as error:
                    self.notices.append(str(error))
                missing = [text for text in missing if (text, lang) not in done]
            if missing:
                self.notices.append(self._untranslated(len(missing), lang))
        return [done.get(request) for request in requests]

    def _uncached(self, foreign: dict[str, list[str]]) -> int:
        return sum(
            len(texts) - len(self._cache.lookup(route.key, texts))
            for lang, texts in foreign.items()
            for route in self._router.routes(lang, self.target)[:1]
        )

    def _untranslated(self, count: int, lang: str) -> str:
        notice = f"{counted(count, 'sentence')} left in {language_name(lang)}."
        packages = self._router.missing_packages(lang, self.target)
        if lang == UNKNOWN_LANGUAGE or not packages or self._router.is_off:
            return notice
        noun = "package" if len(packages) == 1 else "packages"
        target = language_name(self.target)
        return f"{notice} For {target}, install the Argos {noun} {listed(packages)}."
