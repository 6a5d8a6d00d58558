import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.names.topics import by_spelling, found_in
from tlsdesk.names.areas import areas
from tlsdesk.names.finder import find_names
from tlsdesk.names.gazetteer import gazetteer
from tlsdesk.names.language import language
from tlsdesk.names.meanings import meaning
from tlsdesk.system.resources import LANGUAGES, read_toml

EXAMPLES = read_toml(Path(__file__).with_name("examples.toml"))
MARKED = re.compile(r"\[(\w):(.+?)\]")
KINDS = {"p": "person", "l": "place", "o": "organisation"}
PLAIN = {lang: MARKED.sub(r"\2", marked) for lang, marked in EXAMPLES.items()}
WORDS = sorted({word for text in PLAIN.values() for word in text.split()})
SIGNS = [*"\n.,-'’\"«»·ـ\u0301\u200f\xa0İß😀", "al-", "A.", "II", "de", "St.", "لل"]
TEXTS = st.lists(st.sampled_from([*WORDS, *SIGNS * 6, *" " * 400]), max_size=40).map("".join)


def test_every_language_with_lists_has_an_example():
    assert {path.parent.name for path in LANGUAGES.glob("*/names.toml")} == set(EXAMPLES)


@pytest.mark.parametrize("lang", EXAMPLES)
def test_the_example_s_names_are_found_and_nothing_else(lang):
    names, mentions = found_in((lang, text := PLAIN[lang]))
    found = [(names[n].kind, text[start:end]) for _, start, end, n in mentions]
    assert found == [(KINDS[kind], words) for kind, words in MARKED.findall(EXAMPLES[lang])]


@pytest.mark.parametrize("lang", EXAMPLES)
def test_a_language_lists_only_names_that_english_does(lang):
    assert language(lang).spellings.keys() <= language("en").spellings.keys()


def test_each_country_lies_among_its_towns():
    held, towns = gazetteer(), {}
    for place in map(held.place, range(len(held))):
        towns.setdefault(place.country, []).append(place)

    def is_astray(area):
        return not all(
            min(values) - 6 <= middle <= max(values) + 6
            for middle, *values in zip(*(p[3:5] for p in (area, *towns[area.country])), strict=True)
        )

    assert [area.id for area in areas().values() if area.country in towns and is_astray(area)] == []


def test_the_gazetteer_s_index_agrees_with_today_s_folding():
    held = gazetteer()
    for place in map(held.place, range(0, 1500, 15)):
        assert all(place in held.places(each, language("en")) for each in held.spellings(place.id))


def test_a_language_without_lists_is_read_by_its_capitals():
    found = by_spelling(("sv", "I går kom Anna Lindqvist till Tyskland och Göteborg."))
    assert {spelling: name.kind for spelling, name in found.items()} == {
        "Anna Lindqvist": "person",
        "Tyskland": "place",
        "Göteborg": "place",
    }


def test_a_word_that_opens_a_sentence_needs_the_rest_of_the_topic():
    opening = ("en", "Rebels took the port. Pilgrim agreed.")
    assert by_spelling(opening) == {}
    found = by_spelling(
        opening, ("en", "The envoy Susan Pilgrim met rebels, and Mrs Pilgrim left.")
    )
    assert found["Pilgrim"] == found["Susan Pilgrim"]
    assert (found["Pilgrim"].weight, "Rebels" in found) == (2, False)


def test_an_opening_word_is_taken_off_a_name_that_the_topic_knows():
    known = ("pl", "Rozmawiał o tym minister Zawadowski. Mówił minister Zawadowski długo.")
    texts = [known, known, ("pl", "Niezrażony Zawadowski wyjechał.")]
    names, mentions = found_in(*texts)
    assert len(names) == 1
    assert {texts[article][1][start:end] for article, start, end, _ in mentions} == {"Zawadowski"}


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from([*EXAMPLES, "und"]), TEXTS)
def test_mentions_lie_in_order_apart_and_within_any_text(lang, text):
    for spans in ([find[:2] for find in find_names(text, lang)], found_in((lang, text))[1][:, 1:3]):
        assert all(0 <= start < end <= len(text) for start, end in spans)
        assert all(one[1] <= other[0] for one, other in pairwise(spans))


def test_a_town_that_ends_like_a_word_makes_no_organisation():
    assert [find.spelling for find in find_names("Il vit au centre du Caire.", "fr")] == ["Caire"]


def kinds_in(*texts):
    return {spelling: name.kind for spelling, name in by_spelling(*texts).items()}


def test_an_office_is_parted_from_its_holder():
    text = "Ieri il presidente del Senato Carlo Bellandi ha parlato."
    assert kinds_in(("it", text)) == {"Carlo Bellandi": "person"}


def test_an_adjective_that_is_also_a_noun_s_stem_begins_a_name():
    text = "Вчера прошёл съезд Республиканской партии."
    assert kinds_in(("ru", text)) == {"Республиканской партии": "organisation"}


def test_well_known_names_need_no_cue_among_german_nouns():
    text = "Außerdem mochte Churchill damals Tirol, aber Siemens verkauft dort Schrauben."
    assert kinds_in(("de", text)) == {
        "Churchill": "person",
        "Tirol": "place",
        "Siemens": "organisation",
    }


def test_a_noun_is_not_taken_for_a_person_who_sounds_like_it():
    texts = ("de", "Das sagte Ministerin Petra Carte."), ("de", "Man zahlt dort mit Karte.")
    assert kinds_in(*texts) == {"Petra Carte": "person"}


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("de", "Damals schrieb Kepler über Strukturen und Verfahren.", {"Kepler": "person"}),
        (
            "de",
            "Dort bekam Fontane Besuch aus Devonshire.",
            {"Fontane": "person", "Devonshire": "place"},
        ),
        ("en", "Tennyson left. Shops shut, and he read Quiet Evenings.", {"Tennyson": "person"}),
        ("es", "Un lector escribe: POR QUE NO HABLAN DE LIBIA", {"LIBIA": "place"}),
        ("fr", "Il traverse la mer Noire.", {"mer Noire": "place"}),
        ("ru", "Шекспир уехал. Собравшиеся молчали.", {"Шекспир": "person"}),
        ("es", "Lo negó el ministerio de Defensa.", {"ministerio de Defensa": "organisation"}),
    ],
)
def test_names_without_cues_are_told_from_everyday_words(lang, text, expected):
    assert kinds_in((lang, text)) == expected


@given(st.text(max_size=60))
def test_any_word_s_meaning_is_shares_of_one(word):
    assert sum(meaning(word)) == pytest.approx(1)


@pytest.mark.parametrize("pair", ["() LRB RRB", "[] LSB RSB", "{} LCB RCB", "() lrb rrb"])
def test_an_escaped_bracket_is_read_as_a_bracket(pair):
    (opening, closing), left, right = pair.split()
    sentence = "They flew to Libya {}Tom Zorvic stayed in Homs{} and met the UN."
    plain, escaped = sentence.format(opening, closing), sentence.format(f"-{left}- ", f" -{right}-")
    finds = find_names(escaped, "en")
    assert [find[2:] for find in finds] == [find[2:] for find in find_names(plain, "en")]
    assert [escaped[f.start : f.end] for f in finds][-4:] == ["Libya", "Tom Zorvic", "Homs", "UN"]
