"""Two baselines: how often a day is named, and how much was published on it."""

from collections import Counter

import numpy as np

from tlsdesk.timeline.sources import UNDATED, as_dates
from tlsdesk.timeline.stages import Ranking, Story


def mentions(story: Story) -> Ranking:
    named = story.candidates.sources.references
    once = np.unique(np.column_stack([named.days, named.rows, named.positions]), axis=0)
    return story.ranked_by(Counter(as_dates(once[:, 0])))


def publications(story: Story) -> Ranking:
    published = story.candidates.sources.articles.published
    return story.ranked_by(Counter(as_dates(published[published != UNDATED])))
