"""ROUGE for timelines (Martschat and Markert, 2017), against one or several references."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from itertools import chain, count, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from tlsdesk.evaluate.profiles import Profile
from tlsdesk.text.term_counts import count_matrix

Lines = Mapping[date, Sequence[str]]
Matrix = NDArray[np.float64]
Words = Sequence[Sequence[str]]


def f1(precision: float, recall: float) -> float:
    return float(2 * precision * recall / (precision + recall)) if precision + recall else 0.0


def _share(hits: float, total: float) -> float:
    return float(hits / total) if total else 0.0


class Overlap:
    """Shared n-grams between each system text and each reference text, summed over references."""

    def __init__(self, system: Words, references: Sequence[Words], n: int) -> None:
        columns: dict[object, int] = defaultdict(count().__next__)

        def occurrences(words: Sequence[str]) -> list[int]:
            # A gram's second occurrence is a column of its own, so a product gives clipped counts.
            grams = Counter(words if n == 1 else pairwise(words))
            return [columns[gram, k] for gram, times in grams.items() for k in range(times)]

        sides = [[occurrences(words) for words in side] for side in (system, *references)]
        ours, *theirs = (count_matrix(rows, max(1, len(columns))) for rows in sides)
        self.hits: Matrix = np.sum([(ours @ side.T).toarray() for side in theirs], axis=0)
        self.system_sizes: Matrix = ours.sum(axis=1) * len(theirs)
        self.reference_sizes: Matrix = np.sum([side.sum(axis=1) for side in theirs], axis=0)

    def pairwise_f1(self) -> Matrix:
        sizes = self.system_sizes[:, None] + self.reference_sizes
        return 2 * self.hits / np.maximum(sizes, 1)

    def f1(self, precision_hits: float, recall_hits: float) -> float:
        return f1(
            _share(precision_hits, self.system_sizes.sum()),
            _share(recall_hits, self.reference_sizes.sum()),
        )


def _cheapest(costs: Matrix) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    return np.arange(len(costs)), costs.argmin(axis=1)


def score(system: Lines, references: Sequence[Lines], profile: Profile) -> dict[str, float]:
    """Every timeline must have at least one day."""
    ours, theirs = sorted(system), sorted({day for lines in references for day in lines})
    shared = len(set(ours) & set(theirs))
    precision, recall = shared / len(ours), shared / len(theirs)
    scores = {"date_precision": precision, "date_recall": recall, "date_f1": f1(precision, recall)}

    def split(words_of: Callable[[str], list[str]]) -> tuple[Words, list[Words]]:
        return [words_of(" ".join(system[day])) for day in ours], [
            [words_of(" ".join(lines.get(day, ()))) for day in theirs] for lines in references
        ]

    words, reference_words = split(profile.counted)
    overlaps = {n: Overlap(words, reference_words, n) for n in (1, 2)}
    alike = Overlap(*split(profile.aligned_on), 1) if profile.aligned_on else overlaps[1]
    ordinals = [np.array([day.toordinal() for day in days]) for days in (ours, theirs)]
    nearness = 1 / (np.abs(ordinals[0][:, None] - ordinals[1]) + 1)
    content_costs = (1 - nearness) * (1 - alike.pairwise_f1())
    alignments = {
        "align_date": [linear_sum_assignment(c) for c in (1 - nearness, 1 - nearness.T)],
        "align_content": [linear_sum_assignment(c) for c in (content_costs, content_costs.T)],
        "align": [_cheapest(c) for c in (content_costs, content_costs.T)],
    }
    for n, overlap in overlaps.items():
        whole = Overlap(
            [list(chain(*words))], [[list(chain(*side))] for side in reference_words], n
        )
        scores[f"concat_r{n}"] = whole.f1(whole.hits.sum(), whole.hits.sum())
        same_day = overlap.hits[nearness == 1].sum()
        scores[f"agree_r{n}"] = overlap.f1(same_day, same_day)
        credit = overlap.hits * nearness
        for name, (forward, backward) in alignments.items():
            scores[f"{name}_r{n}"] = overlap.f1(credit[forward].sum(), credit.T[backward].sum())
    return scores
