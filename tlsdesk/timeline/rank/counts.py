"""Two baselines: how often a day is named, and how much was published on it."""

from collections import Counter

from tlsdesk.timeline.stages import Ranking, Story


def mentions(story: Story) -> Ranking:
    named = {ref[:3] for found in story.candidates.sources.references.values() for ref in found}
    return story.ranked_by(Counter(day for _, _, day in named))


def publications(story: Story) -> Ranking:
    articles = story.candidates.sources.articles.values()
    return story.ranked_by(Counter(article.published for article in articles if article.published))
