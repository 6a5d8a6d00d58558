"""A wrong import can be mended or undone, and nothing is written over its files."""

import gzip
import shutil
import zipfile
from datetime import date

import pytest

from tests.corpora import ENGLISH, FRENCH, SPANISH, all_articles, json_lines, write
from tests.merging.conftest import a, b, desk, latest, merged, original, view
from tests.store.soundness import contents, faults
from tlsdesk.workspace import Correction, EntryDate, RunSettings, TlsdeskError, Workspace
from tlsdesk.workspace.projects import SAMPLE_FOLDER

__all__ = ["a", "b", "desk", "original"]

FEBRUARY, MARCH = date(2024, 2, 1), date(2024, 3, 1)
TABLE = f'date,text,other\n01/02/2024,"{SPANISH}",One\n01/03/2024,"{FRENCH}",Two\n'
SOURCES = {
    "table": {"port.csv": TABLE},
    "lines": {
        "port.jsonl": f'{{"date": "01/02/2024", "text": "{SPANISH}"}}\n'
        f'{{"date": "01/03/2024", "text": "{FRENCH}"}}\n'
    },
    "folders": {"port/01-02-2024/a.txt": SPANISH, "port/01-03-2024/b.txt": FRENCH},
}


def read(workspace):
    return [(article.published, article.lang) for article in all_articles(workspace, "port")]


@pytest.mark.parametrize("source", SOURCES)
def test_a_second_import_mends_the_first(workspace, tmp_path, source):
    paths = list(write(tmp_path / "in", SOURCES[source]).iterdir())
    workspace.import_paths(paths, day_first=False, lang="it")
    wrong = read(workspace)
    report = workspace.import_paths(paths, day_first=True)
    assert (report.added, report.updated) == (0, 2)
    assert read(workspace) == [(FEBRUARY, "es"), (MARCH, "fr")]
    assert [m.value for m in workspace.mentions(1)] == ["2024-01-29"]
    assert not workspace.import_paths(paths, day_first=True).changed_anything
    workspace.undo_import(2)
    assert (read(workspace), faults(workspace.path)) == (wrong, [])


def test_mending_spares_what_the_analyst_corrected(workspace, tmp_path):
    path = write(tmp_path, SOURCES["table"]) / "port.csv"
    workspace.import_paths([path], day_first=False, lang="it")
    workspace.correct_articles([1], Correction(published=date(2024, 2, 9)))
    workspace.correct_articles([2], Correction(title="Mine", lang="ca"))
    workspace.import_paths([path], day_first=True)
    assert read(workspace) == [(date(2024, 2, 9), "es"), (MARCH, "ca")]
    assert workspace.article(2).title == "Mine"


def test_a_wrong_column_is_mended_and_so_is_a_table_that_has_grown(workspace, tmp_path):
    path = write(tmp_path, SOURCES["table"]) / "port.csv"
    workspace.import_paths([path], day_first=False, columns={"text": "other"})
    workspace.import_paths([path], day_first=False, columns={"text": "text"})
    assert [article.text for article in all_articles(workspace)] == [SPANISH, FRENCH]
    path.write_text(f'{TABLE}13/03/2024,"{ENGLISH}",Three\n')
    assert workspace.import_paths([path]).added == 1
    assert read(workspace) == [(FEBRUARY, "es"), (MARCH, "fr"), (date(2024, 3, 13), "en")]


def test_columns_that_were_named_once_are_not_lost_by_a_plain_import(workspace, tmp_path):
    path = (
        write(tmp_path, {"port.csv": f'when,summary,all\n2024-02-01,Short,"{FRENCH}"'}) / "port.csv"
    )
    workspace.import_paths([path], columns={"text": "all", "published": "when"})
    assert not workspace.import_paths([path]).changed_anything
    assert [(a.text, a.published) for a in all_articles(workspace)] == [(FRENCH, FEBRUARY)]


def test_a_second_import_brings_back_nothing_that_the_analyst_took_out(sample):
    sample.move_articles([1], out_of="spill", into=None)
    sample.remove_keywords(sample.keywords()[:1])
    before = view(sample)
    assert not sample.import_paths([SAMPLE_FOLDER], topic="spill").changed_anything
    assert view(sample) == before


def test_one_text_on_two_days_stays_two_articles(workspace, tmp_path):
    days = ("2024-01-02", "2024-02-01")
    write(tmp_path, {f"port/{day}/a.txt": FRENCH for day in days})
    table = json_lines(tmp_path / "port.jsonl", [{"date": day, "text": SPANISH} for day in days])
    for path in (*(tmp_path / "port").iterdir(), table) * 2:
        assert workspace.import_paths([path]).updated == 0
    assert len(read(workspace)) == 4


@pytest.mark.parametrize("as_a_truth", [False, True])
def test_a_ground_truth_is_mended_too(sample, tmp_path, as_a_truth):
    lines = "".join(f"01/0{month}/2024\nLine {month}\n{'-' * 32}\n" for month in (2, 3))
    path = write(tmp_path, {"reference/spill.txt": lines}) / "reference/spill.txt"

    def bring(lang, day_first):
        if as_a_truth:
            return sample.import_ground_truth(path, "spill", lang, day_first=day_first)
        return sample.import_paths([path], topic="spill", lang=lang, day_first=day_first)

    bring("it", False)
    sample.edit_entry(latest(sample).entries[1], when=EntryDate(date(2024, 9, 9)))
    bring("fr", True)
    truth = latest(sample)
    assert (len(sample.timelines()), truth.lang) == (2, "fr")
    assert [entry.day for entry in truth.entries] == [FEBRUARY, date(2024, 9, 9)]


def test_an_undone_import_leaves_the_project_as_it_was(workspace, tmp_path):
    workspace.import_paths([json_lines(tmp_path / "port.jsonl", [{"text": FRENCH}])])
    before = contents(workspace.path)
    workspace.import_paths([SAMPLE_FOLDER], topic="spill")
    assert [(i.id, i.name) for i in workspace.imports()] == [(2, "sample"), (1, "port.jsonl")]
    assert workspace.undo_import(2).startswith("Took out 40 articles, 1 timeline")
    after = contents(workspace.path)
    changed = {table for table in before if before[table] != after[table]}
    assert changed <= {"imports", "history", "imported_paths", "topic_counts"}
    with pytest.raises(TlsdeskError, match="undone already"):
        workspace.undo_import(2)
    assert workspace.import_paths([SAMPLE_FOLDER], topic="spill").added == 40
    assert faults(workspace.path) == []


def test_undoing_an_import_keeps_what_was_used_or_brought_again(workspace, tmp_path):
    records = [{"text": text} for text in (SPANISH, FRENCH, ENGLISH, "Ferries ran again.")]
    workspace.import_paths([json_lines(tmp_path / "1.jsonl", records)], topic="port")
    workspace.import_paths([json_lines(tmp_path / "2.jsonl", records[:1])], topic="port")
    workspace.star_articles([4])
    workspace.star_articles([4], starred=False)
    workspace.correct_articles([2], Correction(title="Mine"))
    assert "Kept 1 article" in workspace.undo_import(1)
    assert (workspace.article_ids(), workspace.article_ids("port")) == ([1, 2], [1])
    assert (workspace.undo(), workspace.undo_name()) == ("correct article", None)
    workspace.undo_import(2)
    assert (workspace.article_ids(), workspace.topics(), faults(workspace.path)) == ([2], [], [])


def test_an_undone_import_does_not_come_back_by_a_merge(a, b, tmp_path):
    before = view(a)
    a.import_paths([json_lines(tmp_path / "wrong.jsonl", [{"text": FRENCH}])])
    merged(b, a)
    a.undo_import(a.imports()[0].id)
    merged(a, b)
    assert merged(b, a).removed == 2
    assert view(a) == view(b) == before


def test_keywords_wait_for_their_topic(workspace, tmp_path):
    write(tmp_path, {"keywords.json": '{"port": {"fr": ["tempête"]}}', "port/a.txt": FRENCH})
    assert "keywords kept for port" in str(workspace.import_paths([tmp_path / "keywords.json"]))
    workspace.import_paths([tmp_path / "port"])
    assert [(k.lang, k.phrase) for k in workspace.keywords("port")] == [("fr", "tempête")]


@pytest.mark.parametrize("job", ["draft", "import"])
def test_deleting_a_topic_during_its_job_gives_a_clear_error(sample, tmp_path, monkeypatch, job):
    monkeypatch.setattr("tlsdesk.analysis.batches._BATCH_ITEMS", 1)
    more = json_lines(tmp_path / "more.jsonl", [{"text": f"{FRENCH} {n}"} for n in range(2)])

    def delete(stage, *_):
        with Workspace(sample.path) as other:
            if other.topics() and (stage == "Saving" or other.topic().article_count > 40):
                other.delete_topic("spill")

    work = {
        "draft": lambda: sample.draft(RunSettings("en", sources=("en",)), progress=delete),
        "import": lambda: sample.import_paths([more], topic="spill", progress=delete),
    }
    with pytest.raises(TlsdeskError, match="deleted meanwhile"):
        work[job]()


def test_no_export_replaces_a_project_or_an_imported_file(workspace, tmp_path):
    corpus = json_lines(tmp_path / "port.jsonl", [{"text": FRENCH, "date": "2024-03-19"}])
    with zipfile.ZipFile(packed := tmp_path / "more.zip", "w") as archive:
        archive.writestr("a.txt", SPANISH)
    truth = write(tmp_path, {"truth.txt": "2024-03-18\nThe port closes.\n"}) / "truth.txt"
    workspace.import_paths([corpus, packed], topic="port")
    [truth_id] = workspace.import_ground_truth(truth, lang="en")
    moved = tmp_path / "moved.jsonl"
    moved.write_bytes(gzip.compress(corpus.read_bytes()))
    corpus.write_text(corpus.read_text() * 2)
    other = shutil.move(workspace.back_up(), tmp_path / "work.json")
    log = workspace.path.with_name(f"{workspace.path.name}-wal")
    for path in (corpus, moved, packed, truth, other, workspace.path, log):
        held = path.read_bytes()
        with pytest.raises(TlsdeskError, match="never written over"):
            workspace.export_original(1, path)
        with pytest.raises(TlsdeskError, match="never written over"):
            workspace.export(workspace.timeline(truth_id), path, format="json")
        with pytest.raises(TlsdeskError, match="never written over"):
            workspace.export_corpus(path)
        assert path.read_bytes() == held
    corpus.unlink()
    for _ in range(2):
        workspace.export(workspace.timeline(truth_id), corpus)
    assert "The port closes." in corpus.read_text()


def test_a_file_that_is_chosen_alone_leaves_its_namesakes_of_other_days(workspace, tmp_path):
    days = ("2024-01-02", "2024-02-01", "2024-03-15")
    write(tmp_path, {f"port/{day}/a.txt": FRENCH for day in days[:2]})
    workspace.import_paths([tmp_path / "port"])
    write(tmp_path, {f"port/{days[2]}/a.txt": FRENCH})
    for day in (*days, *days):
        workspace.import_paths([tmp_path / f"port/{day}/a.txt"], topic="port")
    assert [str(published) for published, _ in read(workspace)] == list(days)


def test_an_original_that_was_exported_is_replaced_like_any_export(sample, tmp_path):
    for article_id in (1, 1, 2):
        sample.export_original(article_id, tmp_path / "original.txt")
    assert (tmp_path / "original.txt").read_bytes() == sample.capture(2).data


@pytest.mark.parametrize("order", [(2, 3), (3, 2)])
def test_mendings_are_undone_in_any_order_and_under_a_later_correction(workspace, tmp_path, order):
    path = write(tmp_path, SOURCES["table"]) / "port.csv"
    workspace.import_paths([path], day_first=True)
    workspace.import_paths([path], day_first=False, lang="it")
    workspace.import_paths([path], day_first=False, lang="en")
    workspace.correct_articles([2], Correction(title="Mine"))
    for import_id in order:
        workspace.undo_import(import_id)
    assert read(workspace) == [(FEBRUARY, "es"), (MARCH, "fr")]
    assert workspace.article(2).title == "Mine"


def test_a_topic_that_was_undone_before_an_upgrade_can_be_redone_beside_an_import(
    workspace, tmp_path
):
    workspace.create_topic("port")
    workspace.undo()
    with workspace._project.transaction():  # An upgrade gives undone edits no versions.
        workspace._project.write("DELETE FROM versions")
    workspace.import_paths([json_lines(tmp_path / "port.jsonl", [{"text": FRENCH}])])
    workspace.redo()
    assert [topic.name for topic in workspace.topics()] == ["port", "port (restored)"]
