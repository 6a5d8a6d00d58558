"""The one model that every timeline format draws on."""

from collections.abc import Mapping
from dataclasses import dataclass

from tlsdesk.domain.articles import ArticleHeader
from tlsdesk.domain.timelines import Timeline


@dataclass(frozen=True)
class Report:
    timeline: Timeline
    articles: Mapping[int, ArticleHeader]

    def source_numbers(self) -> dict[int, int]:
        """Each cited article's number, in the order of first citation."""
        cited = (c.article_id for entry in self.timeline.entries for c in entry.citations)
        return {article_id: number for number, article_id in enumerate(dict.fromkeys(cited), 1)}
