"""The interchangeable parts of a run: the one registry of strategies, rankers and summarizers.

Each names its code, which a run imports when it needs it. So listing them loads no library.
"""

from dataclasses import dataclass, fields
from typing import Literal, NamedTuple

from tlsdesk.domain.errors import InputError


class Strategy(NamedTuple):
    code: str
    """A function in `timeline.write.strategies`."""
    dates_from: Literal["all", "target"] = "all"
    sentences_from: Literal["all", "target"] = "all"
    translates_first: bool = False
    compares: Literal["any", "target", "across"] = "any"
    """The languages of the sentences that its summarizer must weigh against each other."""


class Ranker(NamedTuple):
    code: str
    """A function in `timeline.rank`, from a `Story` to a `Ranking`."""
    is_on_graph: bool = False


class Summarizer(NamedTuple):
    code: str
    """In `timeline.write`: a function of a `Pool`, or a `Writer` if it takes all the events."""
    takes: Literal["words", "vectors", "events"]


STRATEGIES = {
    "late-all": Strategy("late_all"),
    "late-tgt": Strategy("late_target", sentences_from="target", compares="across"),
    "single": Strategy("target_only", "target", "target"),
    "multilingual-dates": Strategy("target_only", sentences_from="target", compares="target"),
    "early": Strategy("early", translates_first=True, compares="target"),
    "mid": Strategy("mid", translates_first=True),
    "mid-further": Strategy("mid_further", translates_first=True),
}
DATE_RANKERS = {
    "learned": Ranker("learned:learned"),
    "pagerank": Ranker("graph:pagerank", is_on_graph=True),
    "hits": Ranker("graph:hits", is_on_graph=True),
    "degree": Ranker("graph:degree", is_on_graph=True),
    "mentions": Ranker("counts:mentions"),
    "publications": Ranker("counts:publications"),
}
SUMMARIZERS = {
    "learned": Summarizer("learned:LearnedWriter", "events"),
    "textrank": Summarizer("textrank:textrank", "words"),
    "textrank-bm25": Summarizer("textrank:textrank_bm25", "words"),
    "corerank": Summarizer("corerank:corerank", "words"),
    "lsa": Summarizer("lsa:lsa", "words"),
    "coverage": Summarizer("coverage:coverage", "words"),
    "lexrank": Summarizer("lexrank:lexrank", "vectors"),
    "pacsum": Summarizer("pacsum:pacsum", "vectors"),
    "pagerank": Summarizer("embedding_pagerank:embedding_pagerank", "vectors"),
    "centroid": Summarizer("centroid:radev", "vectors"),
    "centroid-rank": Summarizer("centroid:centroid_rank", "vectors"),
    "centroid-opt": Summarizer("centroid:centroid_opt", "vectors"),
    "submodular": Summarizer("submodular:submodular", "vectors"),
}
GRAPH_RANKERS = tuple(name for name, ranker in DATE_RANKERS.items() if ranker.is_on_graph)
WORD_SUMMARIZERS = tuple(name for name, each in SUMMARIZERS.items() if each.takes == "words")
TF_IDF = "tfidf"

CHOICES = {
    "strategy": tuple(STRATEGIES),
    "date_ranker": tuple(DATE_RANKERS),
    "edge_weight": ("reference", "time"),
    "candidates": ("both", "published", "mentioning"),
    "summarizer": tuple(SUMMARIZERS),
}


def check_choice(part: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(
            f"'{value}' is no {part.replace('_', ' ')}; choose from {', '.join(choices)}"
        )


@dataclass(frozen=True, slots=True)
class Method:
    strategy: str = "late-all"
    date_ranker: str = "learned"
    edge_weight: str = "reference"
    threshold: float = 0.9
    """The date graph loses its edges that weigh less."""
    candidates: str = "both"
    summarizer: str = "learned"
    encoder: str = "builtin"

    def __post_init__(self) -> None:
        for part, choices in CHOICES.items():
            check_choice(part, getattr(self, part), choices)
        if not 0 <= self.threshold < float("inf"):
            raise InputError("The threshold must be a number from 0 up")

    @property
    def shortens(self) -> bool:
        """The papers' summarizers, and their strategies that translate first, leave lines whole."""
        is_own = SUMMARIZERS[self.summarizer].takes == "events"
        return is_own and not STRATEGIES[self.strategy].translates_first

    def __str__(self) -> str:
        changed = (f for f in fields(self) if getattr(self, f.name) != f.default)
        return (
            ", ".join(f"{f.name.replace('_', ' ')} {getattr(self, f.name)}" for f in changed)
            or "default"
        )
