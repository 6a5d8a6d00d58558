"""Choose among the places that bear a name, preferring the story's region."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log10

from tlsdesk.names.areas import Place, areas
from tlsdesk.names.gazetteer import gazetteer
from tlsdesk.names.language import plain
from tlsdesk.names.terms import Group, Term

_TERMS_LOOKED_UP = 6
_SMALL_TOWN = 4.3
"""The logarithm of its population. Anything smaller needs more than its name to be believed."""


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

    def nearness(self, country: str, articles: list[int]) -> float:
        """From 0 to 2."""
        beside = sum(country in self._of_article.get(article, ()) for article in articles)
        return float(self._shares.get(country, 0) ** 0.5 + (beside / max(1, len(articles))) ** 0.5)

    def best_place(self, group: Group) -> tuple[Place | None, float]:
        """With how strongly that suggests that the group is a place at all."""
        terms = group.terms[:_TERMS_LOOKED_UP]
        articles = [article for term in terms for article in term.articles]
        total = sum(term.count for term in terms)
        support: defaultdict[Place, float] = defaultdict(float)
        for term in terms:
            for place, is_exact in gazetteer().places(term.spelling, term.language).items():
                is_own = plain(place.name) == plain(term.spelling)
                closeness = 1 if is_own else 0.6 if is_exact or term.language.adjectives else 0.3
                support[place] += closeness * term.count / total
        scores = {
            place: log10(place.population + 1)
            + 1.5 * closeness
            + 0.8 * self.nearness(place.country, articles)
            + {"capital": 0.7, "province": -0.4}.get(place.level, 0)
            for place, closeness in support.items()
        }
        if not scores:
            return None, 0
        best = max(scores, key=scores.__getitem__)
        return best, max(0.1, (scores[best] - 1.5 - _SMALL_TOWN) / 1.5)
