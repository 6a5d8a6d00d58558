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
from tlsdesk.text.self_containment import self_sufficiency
from tlsdesk.text.sentences import sentence_spans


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


def test_half_an_emoji_leaves_the_language_as_it_is():
    assert identify_language(f"\ud83d{SPANISH}") == "es"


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


@pytest.mark.parametrize(
    ("lang", "prefix", "sentence"),
    [
        ("en", "Port shut as oil spreads ", "The harbour master closed the port to all ships."),
        ("en", "Friday , March 8 , 2024 ; Page A23 ", ENGLISH),
        ("en", "Last updated at 06:28 ", ENGLISH),
        ("en", "(Ana Ruiz - Island Press) ", ENGLISH),
        ("fr", "17 h 36 : ", FRENCH),
        ("en", "", "The captain told The Sarvela Herald that the reef was on no chart."),
        ("es", "", "El ministro viajó hasta El Cairo para pedir ayuda contra la marea negra."),
        ("fr", "", "Le port a été fermé après la démission de M. Ferrand, son directeur."),
    ],
)
def test_only_what_was_run_into_a_sentence_is_cut_from_it(lang, prefix, sentence):
    assert prose(prefix + sentence, lang) == [sentence]


@pytest.mark.parametrize("credit", [" | AFP", " Photo: Ana Ruiz", "\nREUTERS/Ana Ruiz"])
def test_a_caption_is_not_prose(credit):
    assert prose(f"Volunteers carry buckets along the beach.{credit}\n{ENGLISH}") == [ENGLISH]


def test_the_headline_is_found_below_many_teasers_and_a_widget_that_repeats():
    record = sample_records()[0]
    widget = "Lorem ipsum dolor amet, consectetur adipiscing elit, tempor incididunt"
    teasers = "\n".join(f"T{number}x about i{number}x" for number in range(70))
    body = " ".join(record["text"].split())
    page = f"{widget} labore\n{teasers}\n{widget}\n{record['title']}\n{body}"
    assert find_headline(page, "en") == record["title"]


@pytest.mark.parametrize(
    ("lang", "opening", "rest"),
    [
        ("es", "Diez días después, ", "la naviera admite que el casco del petrolero estaba roto."),
        (
            "fr",
            "Trop confiant, il dit que ",
            "le port rouvre après deux semaines de fermeture totale.",
        ),
        ("en", "In this image, ", "crews tow the tanker from the reef to the port of Sarvela."),
    ],
)
def test_an_opening_that_points_elsewhere_scores_less(lang, opening, rest):
    whole, plain = opening + rest, rest[0].upper() + rest[1:]
    assert self_sufficiency(whole, fold(whole), lang) < 0.6 * self_sufficiency(
        plain, fold(plain), lang
    )


def test_a_very_long_line_is_split_in_pieces_that_end_with_a_sentence():
    assert len(list(sentence_spans("«" * 100_000, "en"))) == 20
    text = "The boat sank at dawn. " * 1000
    assert {text[a:b] for a, b in sentence_spans(text, "en")} == {"The boat sank at dawn."}


@given(st.text(max_size=20))
def test_a_short_text_is_folded_as_a_long_one_is(text):
    assert fold(text) * 100 == fold(text * 100)


@pytest.mark.parametrize(("text", "lang"), [(ENGLISH, "en"), (FRENCH, "fr"), (SPANISH, "es")])
def test_a_text_in_capitals_keeps_its_language(text, lang):
    assert identify_language(text.upper()) == identify_language(f"{text.upper()} ok") == lang
