"""Write each event's lines apart, with a summarizer that takes one pool of sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tlsdesk.domain.timeline.methods import SUMMARIZERS
from tlsdesk.timeline.events import Candidate, Event, pool_of
from tlsdesk.timeline.stages import Plan, Ranking, Story, registered
from tlsdesk.timeline.write.pool import Summarizer


def summarizer_named(name: str) -> Summarizer:
    found: Summarizer = registered("write", SUMMARIZERS[name].code)
    return found


class Writer:
    """A summarizer that weighs all the events together is a subclass."""

    is_strict = False
    """Whether an event leaves out the openings of articles about another day."""

    def __init__(self, plan: Plan, story: Story, ranking: Ranking) -> None:
        self.plan, self.story, self.ranking = plan, story, ranking

    def wanted(self) -> int:
        """How many events to read."""
        return self.story.length

    def choose(self, events: Sequence[Event]) -> Iterator[Event]:
        """For each event in turn, its best sentences."""
        summarizer, count = (
            summarizer_named(self.plan.method.summarizer),
            self.plan.settings.sentences,
        )
        for event in events:
            ranked = (event[row] for row in summarizer(pool_of(event, self.plan.embed)))
            yield list(islice(filter(Candidate.is_in_its_language, ranked), count))

    def in_order(self, written: Iterable[Event]) -> list[Event]:
        """The timeline takes as many of the first as it has room for."""
        return list(written)
