"""Refit `resources/weights/support.json`, which says whether a sentence tells of a claim.

python packaging/fit_support.py DATA_FOLDER
"""

import csv
import json
import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp, softmax

from tlsdesk.domain.corpus.imports import Choices
from tlsdesk.domain.progress import silent
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics import topics
from tlsdesk.timeline.learning.weights import WEIGHTS, Scorer
from tlsdesk.timeline.support.matching import FEATURES, Matcher
from tlsdesk.workspace.imports.files import import_paths

CRISES, T17 = ("egypt", "libya", "yemen"), ("bpoil", "h1n1", "iraq", "mj")
# Model-written: short statements, as an analyst types them.
OWN_CLAIMS = Path(__file__).with_name("support_claims.csv")
MOVED_LET_THROUGH = 0.03
_LINES_A_TOPIC, _DAYS_MOVED = 45, 30
# Some true claims are in no article, and a few moved ones are true of their new day too.
_TRUE_AND_COVERED, _MOVED_AND_FALSE = 0.8, 0.99
_SHARPNESS, _PENALTY, _OWN_WEIGHT = 2, 0.3, 2


class Claim(NamedTuple):
    kind: str
    lang: str
    day: date
    text: str
    is_own: bool = False


class Example(NamedTuple):
    topic: str
    claim: Claim
    features: np.ndarray
    """A row for each sentence against which there is no doubt."""


def folders(data: Path, topic: str) -> list[Path]:
    return sorted(data.glob(f"ml-crisis/*/{topic}")) or [data / "t17" / topic]


def _moved(claims: Sequence[Claim], days: Sequence[date]) -> Iterator[Claim]:
    choose = random.Random(1).choice
    for claim in claims:
        far = [day for day in days if abs((day - claim.day).days) >= _DAYS_MOVED]
        if claim.kind == "true" and far:
            yield claim._replace(kind="moved", day=choose(far))


def given_claims(data: Path, topic: str) -> list[Claim]:
    """Those that come with the data or, for Timeline17, a sample of its lines."""
    if topic in CRISES:
        rows = map(json.loads, (data / "claims" / f"{topic}.jsonl").read_text("utf-8").splitlines())
        return [Claim(r["kind"], r["lang"], date.fromisoformat(r["date"]), r["text"]) for r in rows]
    references = (data / "t17" / topic / "timelines.jsonl").read_text("utf-8").splitlines()
    lines = [
        Claim("true", "en", date.fromisoformat(day[:10]), texts[0])
        for reference in references
        for day, texts in json.loads(reference)
        if len(texts[0]) > 30
    ]
    some = random.Random(1).sample(lines, min(_LINES_A_TOPIC, len(lines)))
    return [*some, *_moved(some, [line.day for line in lines])]


def own_claims(topic: str, days: Sequence[date]) -> list[Claim]:
    with OWN_CLAIMS.open(encoding="utf-8") as lines:
        rows = [row for row in csv.DictReader(lines) if row["topic"] == topic]
    own = [
        Claim(r["kind"], r["lang"], date.fromisoformat(r["date"]), r["text"], True) for r in rows
    ]
    return [*own, *_moved(own, days)]


def examples(data: Path) -> Iterator[Example]:
    """The invented claims that come with the data are only ever scored."""
    for name in (*CRISES, *T17):
        claims = [claim for claim in given_claims(data, name) if claim.kind != "invented"]
        days = [claim.day for claim in claims]
        claims += [*(_moved(claims, days) if name in CRISES else ()), *own_claims(name, days)]
        with closing(Project(None)) as project:
            import_paths(project, folders(data, name), Choices(), silent)
            [topic] = topics.all_topics(project)
            matcher = Matcher(StoredCorpus(project, topic.id), Scope(), Scorer(bias=1))
            for claim in sorted(claims, key=lambda claim: claim.day):
                found = matcher.find(claim.text, claim.lang, (claim.day, claim.day))
                rows = [match.features for match in found.matches if match.tells]
                yield Example(name, claim, np.reshape(rows, (-1, len(FEATURES))))


def fit(all_examples: Sequence[Example], without_topic: str = "") -> Scorer:
    """Only claims are labelled, so each stands or falls by its best sentence."""
    kept = [example for example in all_examples if example.topic != without_topic]
    used = [example for example in kept if len(example.features)]
    counts = np.array([len(example.features) for example in used])
    is_there = np.arange(counts.max()) < counts[:, None]
    values = np.ones((*is_there.shape, len(FEATURES) + 1))
    values[is_there, 1:] = np.vstack([example.features for example in used])
    is_true = np.array([example.claim.kind == "true" for example in used])
    importance = np.array([_OWN_WEIGHT if example.claim.is_own else 1 for example in used])
    slope = np.where(is_true, _TRUE_AND_COVERED, -_MOVED_AND_FALSE)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = np.where(is_there, values @ weights, -np.inf) * _SHARPNESS
        chance = expit(logsumexp(scores, axis=1) / _SHARPNESS)
        likelihood = np.where(is_true, 1 - _TRUE_AND_COVERED, 1) + slope * chance
        pull = -importance * slope * chance * (1 - chance) / likelihood
        penalised = np.r_[0, weights[1:]]
        gradient = np.tensordot(softmax(scores, axis=1) * pull[:, None], values, 2)
        value = _PENALTY * penalised @ penalised / 2 - importance @ np.log(likelihood)
        return value, gradient + _PENALTY * penalised

    weights = minimize(loss, np.r_[-3, np.full(len(FEATURES), 0.3)], jac=True, method="L-BFGS-B").x[
        1:
    ]
    moved = [(e.features @ weights).max(initial=-99) for e in kept if e.claim.kind == "moved"]
    bias = -np.quantile(moved, 1 - MOVED_LET_THROUGH)
    return Scorer(
        linear=dict(zip(FEATURES, weights.round(3).tolist(), strict=True)), bias=round(bias, 3)
    )


if __name__ == "__main__":
    scorer = fit(list(examples(Path(sys.argv[1]))))
    (WEIGHTS / "support.json").write_text(scorer.to_json(), encoding="utf-8")
