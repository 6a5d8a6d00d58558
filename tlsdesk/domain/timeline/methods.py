"""The interchangeable parts of a run, by name."""

from dataclasses import dataclass, fields

from tlsdesk.domain.errors import InputError

STRATEGIES = ("late-all", "late-tgt", "single", "multilingual-dates", "early", "mid", "mid-further")
DATE_RANKERS = ("learned", "pagerank", "hits", "degree", "mentions", "publications")
GRAPH_RANKERS = ("pagerank", "hits", "degree")
EDGE_WEIGHTS = ("reference", "time")
CANDIDATES = ("both", "published", "mentioning")
WORD_SUMMARIZERS = ("textrank", "textrank-bm25", "corerank", "lsa", "coverage")
VECTOR_SUMMARIZERS = (
    "lexrank",
    "pacsum",
    "pagerank",
    "centroid",
    "centroid-rank",
    "centroid-opt",
    "submodular",
)
SUMMARIZERS = ("learned", *WORD_SUMMARIZERS, *VECTOR_SUMMARIZERS)
TF_IDF = "tfidf"

CHOICES = {
    "strategy": STRATEGIES,
    "date_ranker": DATE_RANKERS,
    "edge_weight": EDGE_WEIGHTS,
    "candidates": CANDIDATES,
    "summarizer": SUMMARIZERS,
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

    def __str__(self) -> str:
        changed = (f for f in fields(self) if getattr(self, f.name) != f.default)
        return (
            ", ".join(f"{f.name.replace('_', ' ')} {getattr(self, f.name)}" for f in changed)
            or "default"
        )
