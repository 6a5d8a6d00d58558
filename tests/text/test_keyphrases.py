import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tlsdesk.store.articles.search import phrase_query
from tlsdesk.text.keywords import headline_keywords
from tlsdesk.text.matching import Phrase, finds, phrase_spans
from tlsdesk.text.offsets import follow_span
from tlsdesk.text.phonetics import consonants
from tlsdesk.text.sgrank import sgrank
from tlsdesk.text.words import searchable

PIECES = (
    "Libya",
    "LIBYAN",
    "lib",
    "Trípoli",
    "tripoli",
    "الحرب",
    "والحَرب",
    "حرب",
    "利比",
    "亚",
    "2011",
)
GAPS = (" ", "-", ", ", "\n", "")


def texts(most):
    pairs = st.lists(
        st.tuples(st.sampled_from(PIECES), st.sampled_from(GAPS)), min_size=1, max_size=most
    )
    return pairs.map(lambda found: "".join(piece + gap for piece, gap in found))


@given(texts(12), texts(2))
def test_the_reader_marks_a_keyword_exactly_where_the_index_finds_it(text, keyword):
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(
            "CREATE VIRTUAL TABLE s USING "
            "fts5(t, tokenize=\"unicode61 remove_diacritics 0 categories 'L* N* M*'\")"
        )
        db.execute("INSERT INTO s VALUES (?)", (searchable(text),))
        query = phrase_query(keyword, open_ended=True)
        is_found = bool(db.execute("SELECT 1 FROM s WHERE s MATCH ?", (query,)).fetchall())
    spans = phrase_spans(text, [Phrase.of(keyword, open_ended=True)])
    assert bool(spans) == finds(keyword, text) == is_found
    assert all(finds(keyword, text[start:end]) for start, end in spans)


@given(st.lists(st.sampled_from("abc"), min_size=1, max_size=12), st.data())
def test_a_span_follows_any_insertion_at_either_end(words, data):
    old = " ".join(words)
    at = 2 * data.draw(st.integers(0, len(words) - 1))
    before, after = (data.draw(st.text("xy ", max_size=5)) for _ in range(2))
    moved = at + len(before)
    assert follow_span((at, at + 1), old, before + old + after) == (moved, moved + 1)


def test_sgrank_keeps_names_whole_and_cuts_at_stop_words_and_dates():
    text = (
        "Le président Bachar al-Assad nie l'usage d'armes chimiques en mars. "
        "Les armes chimiques inquiètent le Conseil de Sécurité. "
        "Le Conseil de Sécurité accuse Bachar al-Assad et ses armes chimiques."
    )
    ranked = sgrank([text], "fr", lambda word: 1.0)
    assert set(ranked[:3]) == {"Bachar al-Assad", "armes chimiques", "Conseil de Sécurité"}
    assert not {"Bachar", "armes", "mars", "le", "Le"} & set(ranked)


def test_sgrank_finds_chinese_words_without_spaces():
    texts = ["利比亚爆发抗议。", "联合国制裁利比亚。", "卡扎菲离开利比亚，联合国开会。"]
    assert sgrank(texts, "zh", lambda word: 1.0) == ["利比亚", "联合国"]


@given(st.lists(st.text(max_size=40), max_size=3), st.sampled_from(["en", "ar", "zh", "und"]))
def test_sgrank_takes_any_text(texts, lang):
    ranked = sgrank(texts, lang, lambda word: 1.0)
    assert len(ranked) == len(set(ranked))


@pytest.mark.parametrize("name", ["Kadhafi", "Gheddafi", "Каддафи", "القذافي"])
def test_a_name_sounds_alike_in_other_spellings_and_scripts(name):
    assert consonants(name) == consonants("Gaddafi") != consonants("Mubarak")


def test_headlines_that_a_name_leads_give_no_everyday_keyword():
    lines = [f"Protestas en Sarvela contra el presidente Ali Brannet, día {n}" for n in range(6)]
    lines += [f"Crisis en Sarvela, día {n}" for n in range(3)]
    assert set(headline_keywords(lines, "es")) <= {"sarvela", "brannet"}
    assert "gripe" in headline_keywords([f"La gripe avanza, día {n}" for n in range(6)], "es")
