"""Find which of a topic's names the analyst typed, in whatever language or script."""

from functools import cached_property

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.corpus.names import Name, NameKind
from tlsdesk.engines.encoders.builtin import MAIN_LANGUAGES, builtin_encoder, split_words
from tlsdesk.names.language import language
from tlsdesk.names.sounds import skeleton, sound
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import names
from tlsdesk.store.names.spellings import key_of, names_spelled
from tlsdesk.text.folding import fold

_NAMES_SOUNDED, _FEWEST_CONSONANTS, _FEWEST_ARTICLES = 500, 3, 2
_LEAST_COSINE, _USUAL_SPELLINGS = 0.4, 4


class NameFinder:
    def __init__(self, project: Project, topic: Topic, target: str) -> None:
        self._project, self._topic = project, topic
        self._languages = dict.fromkeys(["en", target, *topic.articles_by_language])

    def __call__(self, typed: str) -> Name | None:
        if not typed:
            return None
        return self._known(typed) or self._spelled(typed) or self._sounded(typed)

    def with_parts(self, name: Name) -> list[Name]:
        """And for a place, those that are called after it, such as its airport."""
        if name.kind != NameKind.PLACE:
            return [name]
        held = names.names(self._project, self._topic.id, name.kind, name.name, None, hidden=False)
        key = f" {key_of(name.name)} "
        return [name, *(n for n in held if not n.reference and key in f" {key_of(n.name)} ")]

    def _held(self, spelling: str) -> Name | None:
        found = names_spelled(self._project, self._topic.id, spelling, hidden=True)
        return next(iter(found), None)

    def _known(self, typed: str) -> Name | None:
        """The lists know that "UN" is what the articles call "ONU"."""
        languages = self._languages if typed.isascii() else (*self._languages, *MAIN_LANGUAGES)
        code = next(filter(None, (language(lang).known(typed) for lang in languages)), "")
        held = map(self._held, language("en").spellings.get(code, ()))
        return next((name for name in held if name and name.reference == code), None)

    def _spelled(self, typed: str) -> Name | None:
        """An everyday word is a theme, even if some article calls a company "Oil" for short."""
        name = self._held(typed)
        if name is None or typed.isupper() or not builtin_encoder().knows(fold(typed.split()[-1])):
            return name
        if not (name.reference and not typed.islower()) and not _is_alike(typed, name):
            return None
        if name.reference or name.kind == NameKind.PERSON:
            return name if name.weight >= _FEWEST_ARTICLES or not typed.islower() else None
        is_its_name = " " in typed or key_of(typed) == key_of(name.name)
        return name if is_its_name and not typed.islower() else None

    @cached_property
    def _by_sound(self) -> dict[str, Name]:
        """Also by a surname that no article uses alone."""
        held = names.names(self._project, self._topic.id, None, "", _NAMES_SOUNDED, hidden=False)
        return {
            _consonants(spelling): name
            for name in reversed(held)
            for spelling in (*name.spellings, *name.name.split()[-1:] * (name.kind == "person"))
            if name.weight >= _FEWEST_ARTICLES
        }

    def _sounded(self, typed: str) -> Name | None:
        if typed.islower() or len(consonants := _consonants(typed)) < _FEWEST_CONSONANTS:
            return None
        name = self._by_sound.get(consonants)
        return name if name and _is_alike(typed, name) else None


def _consonants(spelling: str) -> str:
    return skeleton(sound(key_of(spelling)))


def _is_alike(typed: str, name: Name) -> bool:
    """A word that the encoder knows must mean much the same as one of the usual spellings."""
    encoder, spellings = builtin_encoder(), [name.name, name.name.split()[-1]]
    if not typed.islower():
        spellings += list(name.spellings)[:_USUAL_SPELLINGS]
    own, *usual = encoder.encode([typed, *spellings], "")
    is_known = all(word in encoder for word in split_words(fold(typed)))
    return not is_known or max(own @ each for each in usual) >= _LEAST_COSINE
