"""What newly imported articles add to a timeline."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from tlsdesk.domain.timeline.figures import Figure
from tlsdesk.domain.timeline.support import Account
from tlsdesk.domain.timeline.timelines import Entry, Novelty, Status, Timeline
from tlsdesk.domain.wording import counted, listed

KINDS = {
    Novelty.EVENT: "New event",
    Novelty.FIGURE: "Changed figure",
    Novelty.SOURCES: "New sources",
}
"""In the order of their worth."""


@dataclass(frozen=True, slots=True)
class NewsItem:
    kind: Novelty
    entry: Entry
    """Its id is 0 for a new event that the timeline does not hold yet."""
    accounts: tuple[Account, ...]
    """From the new articles, one for each independent source."""
    figures: tuple[Figure, Figure] | None = None
    """The entry's own, and the one that the first account gives."""
    rival: Entry | None = None
    """With `figures`, that account's sentence in the timeline's language."""

    @property
    def summary(self) -> str:
        if self.figures:
            old, new = self.figures
            return f"{str(old.toll).capitalize()}: {old} → {new}"
        noun = "source" if self.kind == Novelty.EVENT else "new source"
        return counted(len(self.accounts), noun)

    @property
    def status(self) -> Status:
        """A new source or figure is accepted once the entry cites it."""
        if self.kind == Novelty.EVENT:
            return self.entry.status
        is_cited = self.accounts[0].citation in self.entry.citations
        return Status.ACCEPTED if is_cited else Status.PROPOSED


@dataclass(frozen=True, slots=True)
class News:
    timeline: Timeline
    article_count: int
    """Of the new articles in its topic, without copies of older ones."""
    items: tuple[NewsItem, ...]

    def __str__(self) -> str:
        return describe_items(self.items)

    def as_update(self) -> Timeline:
        """To export: only the new events and the entries that gained, each marked as such."""
        lines = (line for item in self.items for line in _lines(item))
        entries = (replace(line, id=line.id or -n) for n, line in enumerate(lines, 1))
        return replace(self.timeline, entries=tuple(sorted(entries, key=lambda entry: entry.day)))


def describe_items(items: Iterable[NewsItem]) -> str:
    counts = Counter(item.kind for item in items)
    sourced = counts[Novelty.SOURCES]
    parts = {
        Novelty.EVENT: counted(counts[Novelty.EVENT], "new event"),
        Novelty.FIGURE: counted(counts[Novelty.FIGURE], "changed figure"),
        Novelty.SOURCES: f"new sources for {counted(sourced, 'line')}",
    }
    return listed([said for kind, said in parts.items() if counts[kind]]) or "nothing new"


def _lines(item: NewsItem) -> Iterator[Entry]:
    if item.rival:
        yield item.entry
        yield replace(item.rival, novelty=item.kind)
    elif item.kind == Novelty.EVENT:
        yield replace(item.entry, novelty=item.kind)
    else:
        cited = dict.fromkeys([*item.entry.citations, *(a.citation for a in item.accounts)])
        yield replace(item.entry, citations=tuple(cited), novelty=item.kind)
