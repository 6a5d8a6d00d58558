"""Refit the weights in `resources/weights/`. Needs Apertium for es, fr, it and en.

python packaging/fit_weights.py DATA_FOLDER
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from tlsdesk.domain.briefings import BriefingSettings
from tlsdesk.domain.progress import silent
from tlsdesk.store import topics
from tlsdesk.store.project import Project
from tlsdesk.timeline.candidates import pool_of
from tlsdesk.timeline.learning.fitting import fit_trees
from tlsdesk.timeline.learning.weights import MODELS, WEIGHTS, Scorer
from tlsdesk.timeline.summarizers.coverage import PAIR_FEATURES, describe_pairs, word_pairs
from tlsdesk.workspace.briefing import candidates_for
from tlsdesk.workspace.importing import import_paths
from tlsdesk.workspace.learning import Example, project_examples

# Lives told over decades are less like an analyst's story than crises are.
CORPUS_WEIGHTS = {"ml-crisis": 1.0, "t17": 1.0, "entities": 0.3}
MULTILING = {
    "arabic": "ar", "czech": "cs", "english": "en", "french": "fr",
    "greek": "el", "hebrew": "he", "hindi": "hi",
}  # fmt: skip


def timeline_examples(data: Path, scratch: Path) -> Iterator[Example]:
    for name, weight in CORPUS_WEIGHTS.items():
        with closing(Project(scratch / f"{name}.tlsdesk", create=True)) as project:
            import_paths(project, [data / name], None, None, silent)
            for topic, model, group in project_examples(project, "apertium", silent):
                yield Example(topic, model, group._replace(weight=group.weight * weight))


def fit_timelines(examples: Sequence[Example], without_topic: str = "") -> dict[str, Scorer]:
    """A topic is left out by its name, so in every corpus and language."""
    return {
        name: fit_trees(
            name, [e.examples for e in examples if e.model == name and e.topic != without_topic]
        )
        for name in MODELS
    }


def briefing_cases(data: Path) -> Iterator[tuple[str, str, list, list[str]]]:
    """Each topic and language, with its candidate sentences and its people's summaries."""
    for name, lang in MULTILING.items():
        for folder in sorted((data / "multiling" / name).iterdir()):
            with closing(Project(None)) as project:
                import_paths(project, [folder / "articles"], "topic", None, silent)
                [topic] = topics.all_topics(project)
                candidates = candidates_for(project, topic, BriefingSettings(lang), lang, silent)
            summaries = [path.read_text("utf-8") for path in sorted(folder.glob("references/*"))]
            yield folder.name, lang, candidates, summaries


def fit_briefing(
    cases: Sequence[tuple[str, str, list, list[str]]], without_topic: str = ""
) -> Scorer:
    features, labels = [], []
    for topic, _, candidates, summaries in cases:
        if topic != without_topic:
            pairs, _, rows = describe_pairs(pool_of(candidates))
            for used in (set(word_pairs(summary)) for summary in summaries):
                features.append(rows)
                labels += [pair in used for pair in pairs]
    model = LogisticRegression(fit_intercept=False, max_iter=500).fit(np.vstack(features), labels)
    return Scorer(linear=dict(zip(PAIR_FEATURES, model.coef_[0].round(4).tolist(), strict=True)))


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        scorers = fit_timelines(list(timeline_examples(data, Path(scratch))))
    scorers["briefing"] = fit_briefing(list(briefing_cases(data)))
    for name, scorer in scorers.items():
        (WEIGHTS / f"{name}.json").write_text(scorer.to_json(), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
