import json
import random
from datetime import date, timedelta

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from tests.corpora import json_lines, sample_records, write
from tlsdesk.domain.errors import InputError
from tlsdesk.timeline.learning import trainer
from tlsdesk.timeline.learning.weights import MODELS, Scorer, shipped
from tlsdesk.workspace import RunSettings, Status


def test_trees_as_plain_data_predict_as_scikit_learn_does():
    generator = np.random.default_rng(0)
    rows = generator.normal(size=(300, 3)).round(2)
    model = GradientBoostingRegressor(
        n_estimators=20, max_depth=4, min_samples_leaf=40, init="zero"
    )
    model.fit(rows, rows[:, 0] * rows[:, 2])
    scorer = Scorer("abc", [trainer._full_tree(tree.tree_, 4, 0.1) for [tree] in model.estimators_])
    again = Scorer(**json.loads(scorer.to_json()) | {"features": list("abc")})
    assert np.allclose(again.score(rows[:, ::-1], list("cba")), model.predict(rows), atol=1e-4)


@pytest.mark.parametrize("name", MODELS)
def test_the_shipped_weights_are_for_todays_features(name):
    assert tuple(shipped(name).features) == trainer.FEATURES[name]


def test_a_project_learns_its_analysts_taste_and_can_unlearn_it(workspace, tmp_path):
    """This analyst wants the days that were announced in advance, not those recalled later."""
    choose = random.Random(0)
    words = [
        w
        for r in sample_records()
        if r["lang"] == "en"
        for w in r["text"].split()
        if w.islower() and w.isalpha()
    ]
    days = [date(2023, 1, 20) + timedelta(days=2 * n) for n in range(160)]
    wanted = set(choose.sample(days, 60))
    records = [
        {
            "lang": "en",
            "published": str(day + timedelta(days=-10 if day in wanted else 10)),
            "text": f"On {day:%d %B %Y} Sarvela {' '.join(choose.sample(words, 14))}.",
        }
        for day in days
    ]
    json_lines(tmp_path / "t" / "articles.jsonl", records)
    write(
        tmp_path / "t", {"timelines.jsonl": json.dumps([[str(day), ["News."]] for day in wanted])}
    )
    workspace.import_paths([tmp_path / "t"])

    def hits():
        timeline = workspace.draft(RunSettings("en", dates=60))
        return len(wanted & {entry.day for entry in timeline.entries})

    before = hits()
    [gain, *_] = workspace.learn()
    assert (gain.model, gain.is_kept, workspace.has_learnt()) == ("days", True, True)
    assert hits() > before + 10
    workspace.undo_learning()
    assert hits() == before
    with pytest.raises(InputError, match="nothing to undo"):
        workspace.undo_learning()


def test_verdicts_teach_and_rejected_entries_are_never_exported(workspace, tmp_path):
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", sample_records())])
    draft = workspace.draft(RunSettings("en", dates=14, translator="none"))
    with pytest.raises(InputError, match="too little to learn"):
        workspace.learn()
    for number, entry in enumerate(draft.entries):
        workspace.set_status(entry, Status.REJECTED if number % 2 else Status.ACCEPTED)
    assert [gain.examples for gain in workspace.learn()] == [14, 14]
    workspace.export(workspace.timeline(draft.id), tmp_path / "a.txt")
    exported = (tmp_path / "a.txt").read_text(encoding="utf-8")
    assert [entry.text in exported for entry in draft.entries] == [True, False] * 7


def test_a_verdict_counts_once_however_many_drafts_hold_it(workspace, tmp_path):
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", sample_records())])
    settings = RunSettings("en", dates=14, translator="none")
    for draft in workspace.draft(settings), workspace.draft(settings):
        for number, entry in enumerate(draft.entries):
            workspace.set_status(entry, Status.REJECTED if number % 2 else Status.ACCEPTED)
    assert [gain.examples for gain in workspace.learn()] == [14, 14]


def test_a_feature_that_is_constant_or_tied_to_one_period_gets_no_weight():
    generator, names = np.random.default_rng(0), trainer.FEATURES["days"]
    features = generator.normal(size=(301, len(names)))
    features[:, -1] = np.log(0.37)
    examples = trainer.Examples(features, (features[:, 0] > 1).astype(float), np.arange(301) % 3)
    scorer, _ = trainer.adapt("days", shipped("days"), [examples])
    assert scorer.linear[names[-1]] == scorer.linear["time_in_story"] == 0 < scorer.linear[names[0]]
