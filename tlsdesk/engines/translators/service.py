"""Translate any sentences into one language: by the best route, with the glossary and the cache."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from tlsdesk.domain.errors import TranslationError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.models import ROUGH, GlossaryTerm
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.wording import counted, listed
from tlsdesk.engines.translators.checks import fault_in
from tlsdesk.engines.translators.glossary import Glossary
from tlsdesk.engines.translators.protection import Kept, Masked, additions_in, percentages_in
from tlsdesk.engines.translators.router import Route, Router, TranslationCache

NameFinder = Callable[[str, str], list[Kept]]
"""Given a sentence and its language."""
Checker = Callable[[str, str, str], str]
"""Given a sentence, its language and its translation, says what is invented or lost."""

_TRIES = 3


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
        names_in: NameFinder,
        mistranslation: Checker,
        progress: Progress,
    ) -> None:
        self.target = target
        self._router, self._cache, self._progress = router, cache, progress
        self._glossary, self._names_in = Glossary(glossary, target), names_in
        self._mistranslation = mistranslation
        self.before_translating: Callable[[int], None] | None = None
        """Told how many sentences are not in the cache, before any is translated."""
        self._notices: list[str] = []
        self._roughly_read: set[str] = set()

    @property
    def notices(self) -> list[str]:
        """Each failure of an engine, what had to be left untranslated, and what is rough."""
        if not self._roughly_read:
            return self._notices
        advice = self._advice(sorted(self._roughly_read), "better ones")
        return [*self._notices, f"{ROUGH}{advice}"]

    def can_translate(self, lang: str) -> bool:
        return bool(self._router.routes(lang, self.target))

    def translate(self, sentences: Sequence[tuple[str, str]]) -> list[Translation | None]:
        """Takes each text and its language. None where it is in the target, or has no route."""
        foreign: dict[str, list[str]] = defaultdict(list)
        for text, lang in dict.fromkeys(sentences):
            if lang != self.target:
                foreign[lang].append(text)
        total = sum(map(len, foreign.values()))
        if self.before_translating and (count := self._uncached(foreign)):
            self.before_translating(count)
        done: dict[tuple[str, str], Translation] = {}
        for lang, texts in sorted(foreign.items()):
            for batch in self._from(lang, texts):
                done |= {(text, lang): new for text, new in batch.items()}
                self._progress("Translating", len(done), total)
        return [done.get(request) for request in sentences]

    def _from(self, lang: str, missing: Sequence[str]) -> Iterator[dict[str, Translation]]:
        """Each route is given what those before it left."""
        for route in self._router.routes(lang, self.target):
            shown: dict[str, str] = {}
            try:
                for batch in self._sound(route, missing):
                    shown |= {text: new.text for text, new in batch.items()}
                    yield batch
            except TranslationError as error:
                self._notices.append(str(error))
            self._cache.keep_shown(route.key, shown)
            if shown and route.engine.is_rough:
                self._roughly_read.add(lang)
            if not (missing := [text for text in missing if text not in shown]):
                return
        self._notices.append(self._untranslated(len(missing), lang))

    def _sound(self, route: Route, texts: Sequence[str]) -> Iterator[dict[str, Translation]]:
        """All that an engine gives, unless it is one that can invent."""
        if not route.engine.can_invent:
            yield from self._along(route, texts)
            return
        withheld, lang = set(texts), route.languages[0]
        for batch in self._along(route, texts):
            sound = {
                text: new
                for text, new in batch.items()
                if not (new.fault or self._mistranslation(text, lang, new.text))
            }
            withheld -= sound.keys()
            yield sound
        if withheld:
            self._notices.append(
                f"The language model's checks withheld {counted(len(withheld), 'translation')} "
                f"from {language_name(lang)}."
            )

    def _along(self, route: Route, texts: Sequence[str]) -> Iterator[dict[str, Translation]]:
        """What loses a name is tried again with a stand-in for it, and comes again if better."""
        lang, is_rough = route.languages[0], route.engine.is_rough
        # Respelled before, so that the engine sees one name, and after, in case it has its own.
        given = {text: self._glossary.respell(text) for text in texts}
        kept = {text: self._kept(given[text], lang, is_rough=is_rough) for text in texts}
        hidden = {
            text: {k for k in kept[text] if is_rough and not (k.is_familiar or k.is_addition)}
            for text in texts
        }
        fewest: dict[str, int] = {}
        for _ in range(_TRIES):
            tried, hidden = hidden, {}
            masks = {text: Masked(given[text], kept[text], tried[text]) for text in tried}
            for outputs in self._outputs(route, masks):
                batch = {}
                for text, output in outputs.items():
                    new, lost = masks[text].restored(output, self.target, is_rough=is_rough)
                    if lost - tried[text]:
                        hidden[text] = tried[text] | lost
                    if len(lost) < fewest.setdefault(text, len(lost) + 1):
                        fewest[text] = len(lost)
                        fault = fault_in(masks[text].text, output) or _fault_of(lost)
                        batch[text] = Translation(self._glossary.respell(new), str(route), fault)
                yield batch
            if not hidden:
                break
            self._translate_additions(route, kept, hidden)

    def _outputs(self, route: Route, masks: Mapping[str, Masked]) -> Iterator[dict[str, str]]:
        texts, unchanged = defaultdict(list), {}
        for text, masked in masks.items():
            if masked.has_words:
                texts[masked.text].append(text)
            else:
                unchanged[text] = masked.text
        for batch in route.translate(list(texts), self._cache):
            yield unchanged | {text: new for old, new in batch.items() for text in texts[old]}
            unchanged = {}

    def _translate_additions(
        self, route: Route, kept: dict[str, list[Kept]], hidden: dict[str, set[Kept]]
    ) -> None:
        """One that goes behind a stand-in is translated by itself."""
        due = [(text, k) for text in hidden for k in hidden[text] if k.is_addition]
        due = [(text, k) for text, k in due if not k.variants]
        inside: dict[str, Translation] = {}
        for batch in self._along(route, [k.spelling[1:-1] for _, k in due]) if due else ():
            inside |= batch
        for text, old in due:
            if done := inside.get(old.spelling[1:-1]):
                new = old._replace(spelling=f"[{done.text.rstrip('.')}]", variants=(old.spelling,))
                kept[text] = [new if each == old else each for each in kept[text]]
                hidden[text] = hidden[text] - {old} | {new}

    def _kept(self, text: str, lang: str, *, is_rough: bool) -> list[Kept]:
        """A name that holds one of the glossary's stays as the analyst would have it."""
        names = self._names_in(text, lang)
        for start, end, term in self._glossary.found_in(text):
            if term != term.lower():
                met = [name for name in names if name.start < end and start < name.end]
                start, end = (
                    min([start, *(n.start for n in met)]),
                    max([end, *(n.end for n in met)]),
                )
                names = [*(n for n in names if n not in met), Kept(start, end, text[start:end])]
        return [*names, *additions_in(text), *percentages_in(text) * is_rough]

    def _uncached(self, foreign: dict[str, list[str]]) -> int:
        return sum(
            len(texts) - self._cache.count_known(route.key, texts)
            for lang, texts in foreign.items()
            for route in self._router.routes(lang, self.target)[:1]
        )

    def _untranslated(self, count: int, lang: str) -> str:
        advice = "" if self._router.is_off else self._advice([lang], language_name(self.target))
        return f"{counted(count, 'sentence')} left in {language_name(lang)}.{advice}"

    def _advice(self, languages: Sequence[str], aim: str) -> str:
        missing = (self._router.missing_packages(lang, self.target) for lang in languages)
        packages = list(dict.fromkeys(chain.from_iterable(missing)))
        noun = "package" if len(packages) == 1 else "packages"
        return f" For {aim}, install the Argos {noun} {listed(packages)}." if packages else ""


def _fault_of(lost: Collection[Kept]) -> str:
    if any(each.is_addition for each in lost):
        return "loses what stood in square brackets"
    return "loses a name" if lost else ""
