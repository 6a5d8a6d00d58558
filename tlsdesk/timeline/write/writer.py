"""Write each day's lines apart, with a summarizer that takes one pool of sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tlsdesk.domain.timeline.methods import SUMMARIZERS
from tlsdesk.timeline.candidates import Candidate, Day, pool_of
from tlsdesk.timeline.stages import Plan, Ranking, Story, registered
from tlsdesk.timeline.write.pool import Summarizer


def summarizer_named(name: str) -> Summarizer:
    found: Summarizer = registered("write", SUMMARIZERS[name].code)
    return found


class Writer:
    """A summarizer that weighs all the days together is a subclass."""

    is_strict = False
    """Whether a day leaves out the openings of articles about another day."""

    def __init__(self, plan: Plan, story: Story, ranking: Ranking) -> None:
        self.plan, self.story, self.ranking = plan, story, ranking

    def wanted(self) -> int:
        """How many days to read."""
        return self.story.length

    def may_choose(self, lang: str) -> bool:
        """Whether that language's sentences may vie with the target's."""
        return self.plan.service.can_translate(lang)

    def choose(self, days: Sequence[Day]) -> Iterator[Day]:
        """For each day in turn, its best sentences."""
        summarizer, count = (
            summarizer_named(self.plan.method.summarizer),
            self.plan.settings.sentences,
        )
        for day in days:
            ranked = (day[row] for row in summarizer(pool_of(day, self.plan.embed)))
            yield list(islice(filter(Candidate.is_in_its_language, ranked), count))

    def in_order(self, written: Iterable[Day]) -> list[Day]:
        """The timeline takes as many of the first as it has room for."""
        return list(written)
