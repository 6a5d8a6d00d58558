"""Refit the weights in `resources/weights/`. Needs Apertium for es, fr, it and en.

python packaging/fit_weights.py DATA_FOLDER
"""

import csv
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from tlsdesk.domain.corpus.imports import Choices
from tlsdesk.domain.progress import silent
from tlsdesk.domain.timeline.briefings import BriefingSettings
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics import topics
from tlsdesk.text.folding import fingerprint
from tlsdesk.timeline.candidates import pool_of
from tlsdesk.timeline.learning.event_features import describe_events
from tlsdesk.timeline.learning.sentence_features import describe_sentences
from tlsdesk.timeline.learning.trainer import Examples, fit_days, fit_sentences, fit_soundness
from tlsdesk.timeline.learning.weights import WEIGHTS, Scorer
from tlsdesk.timeline.write.coverage import PAIR_FEATURES, describe_pairs, word_pairs
from tlsdesk.workspace.imports.files import import_paths
from tlsdesk.workspace.research.examples import Example, project_examples
from tlsdesk.workspace.timelines.runs import TopicRuns

# Lives told over decades are less like an analyst's story than crises are.
CORPUS_WEIGHTS = {"ml-crisis": 1.0, "t17": 1.0, "entities": 0.7}
# Model-labelled: whether a sentence is on the topic, tells of the day and is clear alone; and for
# most, whether it also states the day's main event.
SOUNDNESS_LABELS = Path(__file__).with_name("soundness_labels.csv")
MULTILING = {
    "arabic": "ar", "czech": "cs", "english": "en", "french": "fr",
    "greek": "el", "hebrew": "he", "hindi": "hi",
}  # fmt: skip


def timeline_examples(data: Path, scratch: Path) -> Iterator[Example]:
    for name, weight in CORPUS_WEIGHTS.items():
        with closing(Project(scratch / f"{name}.tlsdesk", create=True)) as project:
            import_paths(project, [data / name], Choices(), silent)
            for topic, model, group in project_examples(project, "apertium", silent):
                yield Example(topic, model, group._replace(weight=group.weight * weight))
            yield from soundness_examples(project, name)


def soundness_examples(project: Project, corpus: str) -> Iterator[Example]:
    """A sentence is known by a hash. One that import now cuts otherwise is passed over."""
    with SOUNDNESS_LABELS.open(encoding="utf-8") as lines:
        rows = [row for row in csv.DictReader(lines) if row["corpus"] == corpus]
    for topic in topics.all_topics(project):
        labels = {
            (date.fromisoformat(row["day"]), int(row["fingerprint"])): row
            for row in rows
            if row["topic"] == topic.name
        }
        if labels:
            runs = TopicRuns(project, topic, silent)
            candidates = runs.candidates(Scope(keywords=runs.keywords))
            # Among all the days, as in a draft, since events vie for their retellings.
            events = describe_events(
                candidates, list(candidates.on(candidates.sources.days)), silent
            )
            days = list(candidates.on(sorted({day for day, _ in labels})))
            described = describe_sentences(days, events, "", silent)
            found = [labels.get((c.day, fingerprint(c.text)), {}) for c in described.candidates]
            for model, column in (("soundness", "is_sound"), ("salience", "is_main")):
                marks = np.array([int(row.get(column) or -1) for row in found])
                examples = Examples(described.features[marks >= 0], marks[marks >= 0], None)
                yield Example(topic.name, model, examples)


def fit_timelines(examples: Sequence[Example], without_topic: str = "") -> dict[str, Scorer]:
    """A topic is left out by its name, so in every corpus and language."""

    def groups(name: str) -> list[Examples]:
        return [e.examples for e in examples if e.model == name and e.topic != without_topic]

    fits = {"days": fit_days, "sentences": fit_sentences}
    fits |= dict.fromkeys(("soundness", "salience"), fit_soundness)
    return {name: fit(groups(name)) for name, fit in fits.items()}


def briefing_cases(data: Path) -> Iterator[tuple[str, str, list, list[str]]]:
    """Each topic and language, with its candidate sentences and its people's summaries."""
    for name, lang in MULTILING.items():
        for folder in sorted((data / "multiling" / name).iterdir()):
            with closing(Project(None)) as project:
                import_paths(project, [folder / "articles"], Choices(topic="topic"), silent)
                [topic] = topics.all_topics(project)
                candidates = TopicRuns(project, topic, silent).briefing_candidates(
                    BriefingSettings(lang)
                )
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
