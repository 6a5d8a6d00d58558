"""Damaged text is repaired, and a file that an earlier release read otherwise is not doubled."""

import html
import json
import re
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import FRENCH, all_articles
from tests.ingest.samples import TITLE, imported, read
from tests.ingest.test_layouts import TEXT, articles
from tests.ingest.test_tables import separated
from tlsdesk.ingest import formats
from tlsdesk.ingest.parsers import records, tables
from tlsdesk.ingest.readers import nexis, plain_text
from tlsdesk.text.decoding import tidy
from tlsdesk.text.repair import repaired

CLEAN = [
    "L’été, «\xa0le port a été fermé\xa0» à Sarvela — déjà.",
    "AT&T and R&D; see https://post.example/?a=1&copy=2",
    "SÃO PAULO, IRMÃ E PÂTÉ",
    "Порт закрыт, сказал он.",
    "أغلق الميناء يوم الاثنين",
    "港口周一关闭。",
]


@given(st.lists(st.sampled_from(CLEAN), min_size=1, max_size=4))
def test_clean_text_stays_and_damage_is_undone(lines):
    text = "\n".join(lines)
    assert repaired(text) == text
    assert repaired(text.encode().decode("latin-1")) == text
    assert repaired(html.escape(html.escape(text))) == text


def test_a_misread_mark_that_a_tokenizer_parted_is_mended():
    assert (
        repaired("The port â€ “ the islandâ€ ™ s only one") == "The port – the island’ s only one"
    )


def damaged_files():
    text = CLEAN[0].encode().decode("latin-1")
    return {
        "a.csv": separated([["title", "text"], ["Port &amp; quay", text]]),
        "a.jsonl": json.dumps({"title": text, "text": f"{FRENCH} Il a d… [+2310 chars]"}),
        "a.txt": f"{text}\n{FRENCH}",
    }


@pytest.mark.parametrize(
    ("name", "title", "text"),
    [
        ("a.csv", "Port & quay", CLEAN[0]),
        ("a.jsonl", " ".join(CLEAN[0].split()), FRENCH),
        ("a.txt", "", f"{CLEAN[0]}\n{FRENCH}"),
    ],
)
def test_each_reader_repairs(name, title, text):
    [found], _ = read(name, damaged_files()[name])
    assert (found.title, found.text) == (title, text)


@contextmanager
def without_repair():
    with (
        patch.object(formats, "repaired", str),
        patch.object(records, "is_misread", lambda _: False),
        patch.object(tables, "tidy_for_repair", tidy),
        patch.object(plain_text, "tidy_for_repair", tidy),
    ):
        yield


def test_what_was_stored_damaged_is_known_again_and_mended(workspace, tmp_path):
    files = damaged_files()
    with without_repair():
        imported(workspace, tmp_path, files)
    files["a.csv"] += "Later,A row was added since."
    report, found = imported(workspace, tmp_path, files)
    assert (report.added, report.duplicates, report.updated) == (1, 3, 3)
    assert (found["a.csv, row 2"].title, found["a.csv, row 2"].text) == ("Port & quay", CLEAN[0])


def test_an_article_that_was_numbered_otherwise_is_mended(workspace, tmp_path):
    export = articles()["nexis-labels.txt"]
    stories = [export.replace("Sarvela", town).replace("fuel", town) for town in "ABC"]
    files = {"a.txt": "\n\n".join(stories).replace("1 of 1", "{} of 3").format(1, 2, 3)}
    with (
        patch.object(nexis, "NUMBERED", re.compile("[13] of 3 DOCUMENTS")),
        patch.dict(nexis._KINDS, TEKST=""),
    ):
        imported(workspace, tmp_path, files)
    assert imported(workspace, tmp_path, files)[0].added == 1
    assert sorted(article.text[12] for article in all_articles(workspace)) == list("ABC")


def test_an_export_that_was_misread_is_mended(workspace, tmp_path):
    files = {name: articles()[name] for name in ("nexis-labels.txt", "proquest.txt")}
    files["proquest.txt"] = files["proquest.txt"].replace("Sarvela", "Orlune")
    with (
        patch.object(plain_text.proquest, "proquest_clippings", lambda _: []),
        patch.dict(nexis._KINDS, TEKST=""),
    ):
        _, before = imported(workspace, tmp_path, files, topic="in")
    assert sorted(before) == ["nexis-labels.txt, article 1", "proquest.txt"]
    _, after = imported(workspace, tmp_path, files, topic="in")
    mended = after["nexis-labels.txt, article 1"]
    assert set(workspace.article_ids("in")) == {mended.id, after["proquest.txt, article 1"].id}
    assert (mended.id, mended.title, mended.text) == (before[mended.source[3:]].id, TITLE, TEXT)
