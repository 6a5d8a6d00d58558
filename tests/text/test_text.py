import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import ENGLISH, FRENCH, SPANISH, sample_records
from tlsdesk.text.boilerplate import prose_sentences
from tlsdesk.text.decoding import tidy
from tlsdesk.text.folding import Folded, fold
from tlsdesk.text.headlines import find_headline
from tlsdesk.text.language import identify_language
from tlsdesk.text.standing_alone import self_sufficiency


def prose(text, lang="en"):
    return [text[s.start : s.end] for s in prose_sentences(text, lang)]


def test_folding():
    assert fold("ÉGYPTE l’été ١٢ مُحَمَّد Ёж") == "egypte l'ete 12 محمد еж"


@given(st.text())
def test_every_folded_character_points_back_at_its_original(text):
    folded = Folded(text)
    for index, character in enumerate(folded.text):
        assert fold(text[slice(*folded.original_span(index, index + 1))]) == character


@given(st.text())
def test_tidying_twice_changes_nothing(text):
    assert tidy(tidy(text)) == tidy(text)


@given(st.lists(st.sampled_from([ENGLISH, "\n", " ", "😀", "(AP) - ", '"', "Mr. "]) | st.text()))
def test_sentences_are_ordered_spans_of_the_text(parts):
    text, end = "".join(parts), 0
    for sentence in prose_sentences(text, "en"):
        assert end <= sentence.start < sentence.end <= len(text)
        end = sentence.end


def test_menus_notices_and_datelines_are_not_prose():
    page = f"Home\nWorld news\nPORT IMBER (AP) - {ENGLISH}\nWe use cookies to improve this site."
    assert prose(page) == [ENGLISH]


def test_wrapped_text_gives_the_same_sentences():
    text = " ".join(r["text"] for r in sample_records() if r["lang"] == "en").replace("\n", " ")
    assert [s.replace("\n", " ") for s in prose(textwrap.fill(text, 72))] == prose(text)


def test_the_headline_is_found_below_a_menu():
    record = sample_records()[0]
    page = f"Home\nMarkets rally as banks report profits\n{record['title']}\n{record['text']}"
    assert find_headline(page, "en") == record["title"]


@pytest.mark.parametrize(("text", "lang"), [(SPANISH, "es"), (FRENCH, "fr"), ("12 34", "und")])
def test_language(text, lang):
    assert identify_language(text) == lang


def test_a_folder_that_only_looks_like_a_language_is_overruled():
    assert identify_language(SPANISH, expected="hr") == "es"


@pytest.mark.parametrize(
    "worse",
    [
        "He said that the port of Sarvela closed on Monday because of the storm over the island.",
        '"The port of Sarvela closed on Monday because of the storm over the island," he added.',
        "The port closed.",
    ],
)
def test_a_sentence_that_leans_on_its_context_scores_less(worse):
    assert self_sufficiency(worse, fold(worse), "en") < 0.6 * self_sufficiency(
        ENGLISH, fold(ENGLISH), "en"
    )
