"""The part of a topic that a timeline, a briefing or a search for support is about."""

from dataclasses import dataclass
from datetime import date

from tlsdesk.domain.corpus.evidence import ArticleFacts


@dataclass(frozen=True, slots=True)
class Scope:
    """Whatever is left out is not narrowed."""

    languages: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    """They weigh the articles, and leave none out."""
    start: date | None = None
    end: date | None = None
    article_ids: frozenset[int] | None = None

    def holds(self, article: ArticleFacts) -> bool:
        """Whenever it was published, since a later article may tell of the period."""
        is_chosen = self.article_ids is None or article.id in self.article_ids
        return is_chosen and (not self.languages or article.lang in self.languages)

    def covers(self, day: date | None) -> bool:
        if day is None:
            return not (self.start or self.end)
        return (self.start or day) <= day <= (self.end or day)
