from itertools import chain

from tests.corpora import json_lines
from tests.store.soundness import faults
from tlsdesk.analysis.batches import gathered


def test_batches_are_gathered_in_order_and_never_many_beside_those_done():
    groups = list(gathered(iter(range(200))))
    assert list(chain.from_iterable(groups)) == list(range(200))
    assert all(len(group) - 1 <= group[0] / 10 for group in groups)
    assert len(groups) < 100


def test_batches_that_are_saved_together_lose_and_double_nothing(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("tlsdesk.analysis.batches._BATCH_ITEMS", 1)
    texts = [f"The river rose by {n // 2} metres overnight, the mayor said." for n in range(80)]
    path = json_lines(tmp_path / "a.jsonl", [{"lang": "en", "text": text} for text in texts])
    report = workspace.import_paths([path], topic="flood")
    assert (report.added, report.duplicates) == (40, 40)
    assert [workspace.article(i).text for i in sorted(workspace.article_ids())] == texts[::2]
    assert faults(workspace.path) == []
