"""Two baselines: how often a day is named, and how much was published on it."""

from collections import Counter
from datetime import date

from tlsdesk.timeline.sources import Sources


def mentions(sources: Sources) -> dict[date, float]:
    named = {ref[:3] for found in sources.references.values() for ref in found}
    counts = Counter(day for _, _, day in named)
    return {day: float(counts[day]) for day in sources.days()}


def publications(sources: Sources) -> dict[date, float]:
    counts = Counter(article.published for article in sources.articles.values())
    return {day: float(counts[day]) for day in sources.days()}
