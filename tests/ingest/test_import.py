import gzip
import json
from datetime import date

import pytest

from tests.corpora import ENGLISH, FRENCH, SPANISH, all_articles, json_lines, many_articles, write
from tlsdesk.ingest.files import source
from tlsdesk.workspace import CancelledError

DAY = date(2024, 3, 18)


@pytest.mark.parametrize(
    "path",
    [
        "es/port/2024-03-18/a.txt",
        "deep/er/ES/port/2024-03-18/more/a.TXT",
        "port/es/20240318/a.txt",
        "port/18-03-2024/a.txt",
        "Spanish/port/2024/03/18/a.txt",
        "port/2024/2024-03-18_a.txt",
    ],
)
def test_the_path_gives_topic_language_and_date(workspace, tmp_path, path):
    workspace.import_paths([write(tmp_path / "in", {path: SPANISH})])
    [article] = all_articles(workspace, "port")
    assert (article.lang, article.published, article.text) == ("es", DAY, SPANISH)
    assert str(tmp_path) not in article.source


def test_folders_of_one_topic_in_several_languages_join(workspace, tmp_path):
    write(tmp_path, {"es/Port/2024-03-18/a.txt": SPANISH, "fr/port/2024-03-18/a.txt": FRENCH})
    workspace.import_paths([tmp_path / "es/Port", tmp_path / "fr/port"])
    assert workspace.topic().articles_by_language == {"es": 1, "fr": 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_article_saved_another_way_is_the_same_article(workspace, tmp_path, encoding):
    text = f"{FRENCH}\nLes pêcheurs réclament des aides « très vite »."
    saved = text.replace("\n", " \r\n").encode(encoding)
    write(tmp_path / "port", {"2024-03-18/a.txt": text, "2024-03-18/b.txt": saved})
    report = workspace.import_paths([tmp_path / "port"])
    assert (report.added, report.duplicates) == (1, 1)


def test_importing_twice_adds_nothing(workspace, tmp_path):
    reference = f"Port chronology\n\n2024-03-18\n{SPANISH}\n----\n18/03/2024\nOtra frase.\n----\n"
    write(
        tmp_path / "in", {"es/port/2024-03-18/a.txt": SPANISH, "es/reference/port.txt": reference}
    )
    first, second = (workspace.import_paths([tmp_path / "in"]) for _ in range(2))
    assert (first.added, first.ground_truths, second.added, second.ground_truths) == (1, 1, 0, 0)
    [truth] = workspace.timelines("port")
    assert (truth.kind, truth.lang) == ("ground truth", "es")
    entries = workspace.timeline(truth.id).entries
    assert [(entry.day, entry.text) for entry in entries] == [(DAY, SPANISH), (DAY, "Otra frase.")]


def test_a_folder_whose_name_is_not_text_still_gives_a_topic(workspace, tmp_path):
    report = workspace.import_paths([write(tmp_path / "S\udce9isme", {"a.txt": FRENCH})])
    assert (report.added, report.topics) == (1, ["S\ufffdisme"])


def test_one_article_can_be_in_two_topics(workspace, tmp_path):
    path = json_lines(tmp_path / "a.jsonl", [{"text": ENGLISH}])
    for topic in ("one", "two"):
        assert workspace.import_paths([path], topic=topic).added == 1
    assert workspace.article_ids("one") == workspace.article_ids("two") == workspace.article_ids()


def test_an_undated_article_is_kept_and_flagged(workspace, tmp_path):
    report = workspace.import_paths([write(tmp_path / "port", {"a.txt": ENGLISH})])
    assert report.undated == 1
    assert all_articles(workspace)[0].published is None


def test_bad_files_are_named_and_the_rest_arrive(workspace, tmp_path):
    lines = [json.dumps({"text": FRENCH}), "{oops", json.dumps({"text": "x", "date": "01/02/2024"})]
    files = {
        "2024-03-18/good.txt": ENGLISH,
        "2024-03-18/binary.txt": bytes(range(256)) * 9,
        "2024-03-18/empty.txt": " \n",
        "2024-02-30/impossible.txt": ENGLISH,
        "mixed.jsonl": "\n".join(lines),
        "deep.jsonl": "[" * 100_000,
        "cut.jsonl.gz": gzip.compress(lines[0].encode())[:-9],
        "sound.mp3": b"ID3",
    }
    report = workspace.import_paths([write(tmp_path / "in", files)])
    assert report.added == 2
    causes = dict(report.failed + report.skipped)
    expected = {
        "in/2024-03-18/binary.txt": "not a text file",
        "in/2024-03-18/empty.txt": "no text",
        "in/2024-02-30/impossible.txt": "not a possible date",
        "in/mixed.jsonl, line 2": "not valid JSON",
        "in/mixed.jsonl, line 3": "could be",
        "in/deep.jsonl, line 1": "nested too deeply",
        "in/cut.jsonl.gz": "damaged",
        "in/sound.mp3": "not a format",
    }
    assert causes.keys() == expected.keys()
    assert all(expected[name] in cause for name, cause in causes.items())


def test_a_file_that_expands_past_the_limit_is_refused(workspace, tmp_path):
    packed = gzip.compress(b" " * (source.MAX_TEXT_FILE_BYTES + 1), 1)
    report = workspace.import_paths([write(tmp_path / "in", {"a.txt.gz": packed})])
    assert "larger than the limit" in report.failed[0].cause


def test_a_link_back_up_the_tree_is_followed_once(workspace, tmp_path):
    root = write(tmp_path / "port", {"2024-03-18/a.txt": ENGLISH})
    (root / "2024-03-18" / "up").symlink_to(root)
    report = workspace.import_paths([root])
    assert (report.added, report.duplicates) == (1, 0)


def test_the_news_tls_layout(workspace, tmp_path):
    article = {"id": "x", "time": "2024-03-18T00:00:00", "title": None, "text": ENGLISH}
    timeline = [["2024-03-19T00:00:00", [ENGLISH]], ["2024-03-18T00:00:00", ["A storm hits."]]]
    files = {
        "port/articles.jsonl.gz": gzip.compress(json.dumps(article).encode()),
        "port/timelines.jsonl": json.dumps(timeline),
        "port/keywords.json": '["sarvela"]',
    }
    report = workspace.import_paths([write(tmp_path / "in", files)])
    assert (report.topics, report.failed) == (["port"], [])
    assert [(a.published, a.lang) for a in all_articles(workspace)] == [(DAY, "en")]
    assert workspace.timeline(workspace.timelines()[0].id).entries[0].text == "A storm hits."


def test_json_lines_fields_and_the_order_that_a_file_shows(workspace, tmp_path):
    records = [
        {"Headline": "T", "BODY": ENGLISH, "Date": "18/03/2024", "link": "https://www.a.example/x"},
        {"text": FRENCH, "published": "01/04/2024", "language": "French"},
    ]
    workspace.import_paths([json_lines(tmp_path / "port.jsonl", records)])
    first, second = all_articles(workspace, "port")
    assert (first.title, first.published, first.outlet) == ("T", DAY, "a.example")
    assert (second.published, second.lang) == (date(2024, 4, 1), "fr")


def test_a_cancelled_import_keeps_what_arrived_and_can_be_finished(workspace, tmp_path):
    def cancel_once_begun(stage, done, total):
        if done:
            raise CancelledError

    path = many_articles(tmp_path / "many.jsonl", 400)
    with pytest.raises(CancelledError):
        workspace.import_paths([path], progress=cancel_once_begun)
    kept = len(workspace.article_ids())
    assert 0 < kept < 400
    assert workspace.import_paths([path]).added == 400 - kept
