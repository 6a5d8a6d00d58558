"""Choose among the places that bear a name, preferring the story's region."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, repeat
from math import log10

from rapidfuzz.distance import Indel

from tlsdesk.names.areas import Place, areas
from tlsdesk.names.cues import LOCATIVE, NEAR_PLACE_WORD, PLACE_WORD
from tlsdesk.names.gazetteer import gazetteer
from tlsdesk.names.language import DIRECTION, LINK, PLACE
from tlsdesk.names.sounds import sound
from tlsdesk.names.terms import Group, Term

_TERMS_LOOKED_UP = 6
# A place's score is the logarithm of its population, plus these.
_CLOSENESS, _NEARNESS = 2.0, 1.0
_OF_LEVEL = {"capital": 0.9, "province": -0.4, "district": -0.7}
_BELIEVED = 7.0
"""Below this score, it takes more than the gazetteer to believe that a name is a place."""
_MINOR_TOWN = 80_000
"""Such towns often bear people's names."""
_ANY_PLACE = 0.2


class Region:
    """The countries that a topic names, and that each of its articles does."""

    def __init__(self, terms: Iterable[Term]) -> None:
        counts = Counter[str]()
        self._of_article: defaultdict[int, set[str]] = defaultdict(set)
        for term in terms:
            if (area := areas().get(term.known or "")) and area.country:
                counts[area.country] += term.count
                for article in term.articles:
                    self._of_article[article].add(area.country)
        most = max(counts.values(), default=1)
        self._shares = {country: count / most for country, count in counts.items()}

    def _nearness(self, country: str, share_beside: float) -> float:
        """From 0 to 2."""
        return float(self._shares.get(country, 0) ** 0.5 + share_beside**0.5)

    def best_place(self, group: Group) -> tuple[Place | None, float]:
        """With how strongly that suggests that the group is a place at all."""
        terms = group.terms[:_TERMS_LOOKED_UP]
        if not any(found := list(map(_places, terms))):
            return None, 0
        articles = [article for term in terms for article in term.articles]
        countries = Counter(chain.from_iterable(map(self._of_article.get, articles, repeat(()))))
        total = sum(term.count for term in terms)
        support: defaultdict[Place, float] = defaultdict(float)
        for term, places in zip(terms, found, strict=True):
            for place, closeness in places.items():
                support[place] += closeness * term.count / total

        def score(place: Place) -> float:
            beside = countries[place.country] / max(1, len(articles))
            return (
                log10(place.population + 1)
                + _CLOSENESS * support[place]
                + _NEARNESS * self._nearness(place.country, beside)
                + _OF_LEVEL.get(place.level, 0)
            )

        best = max(support, key=score)
        if not any(_may_mean(term, best) for term in terms):
            return best, _ANY_PLACE
        is_minor = best.level == "town" and best.population < _MINOR_TOWN
        return best, max(_ANY_PLACE, score(best) - _BELIEVED - 0.5 * is_minor)


def _may_mean(term: Term, place: Place) -> bool:
    """The gazetteer also has names that a town bore long ago."""
    is_alike = Indel.normalized_similarity(sound(term.spelling), sound(place.name)) >= 0.5
    is_located = any(term.cues[cue] for cue in (LOCATIVE, PLACE_WORD, NEAR_PLACE_WORD))
    return is_alike or is_located or not term.language.is_cased


def _places(term: Term) -> dict[Place, float]:
    """By the whole spelling, or else without words such as "province" and "north"."""
    rules = term.language
    if found := gazetteer().places(term.spelling, rules):
        # English is the language of most of GeoNames' own names, and the rest are often old ones.
        is_english = rules.code == "en"
        return {p: 0 if is_english and close < 1 else close for p, close in found.items()}
    if len(words := term.spelling.split()) == 1:
        return {}
    rest = [word for word in words if not rules.word(word).roles & (PLACE | LINK | DIRECTION)]
    return gazetteer().places(" ".join(rest), rules) if 0 < len(rest) < len(words) else {}
