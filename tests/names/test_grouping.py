import random

import pytest

from tests.names.topics import by_spelling, found_in
from tlsdesk.domain.corpus.names import NameRule
from tlsdesk.names.spellings import spelling_in

STORY = [
    ("en", "In Libya, leader Muammar Gaddafi stayed in Tripoli. Rebels said Gaddafi must go."),
    ("es", "El líder Muamar el Gadafi sigue en Trípoli, y en Libia dicen que Gadafi caerá."),
    ("fr", "Le colonel Mouammar Kadhafi reste en Libye, et son fils Saïf al-Islam Kadhafi aussi."),
    ("it", "A Tripoli il colonnello Gheddafi resiste, dice il figlio Saif al-Islam."),
    ("ru", "В Ливии Муаммар Каддафи остается в Триполи, а с Муаммаром Каддафи его сын."),
    ("ar", "بقي القذافي في طرابلس."),
]
FATHER = (
    "Muammar Gaddafi",
    "Gadafi",
    "Mouammar Kadhafi",
    "Gheddafi",
    "Муаммаром Каддафи",
    "القذافي",
)


def test_spellings_cases_and_scripts_are_one_person_and_his_son_another():
    found = by_spelling(*STORY)
    [father] = {found[spelling].id: found[spelling] for spelling in FATHER}.values()
    assert (father.kind, father.weight) == ("person", 6)
    assert found["Saif al-Islam"] == found["Saïf al-Islam Kadhafi"] != father


def test_a_name_without_capitals_is_found_by_its_sound_in_other_languages():
    assert "القذافي" not in by_spelling(STORY[-1])


def test_a_son_who_bears_his_father_s_names_is_another():
    father = ("en", "They met President Ali Abdullah Saleh, and later Mr Saleh spoke.")
    found = by_spelling(father, father, ("en", "They met General Ahmed Ali Abdullah Saleh."))
    assert found["Saleh"] == found["Ali Abdullah Saleh"] != found["Ahmed Ali Abdullah Saleh"]


def test_a_shared_surname_follows_its_own_article():
    texts = [("en", f"We met {first} Brannet, and then Brannet left.") for first in ("Anna", "Tom")]
    names, mentions = found_in(*texts)
    assert [names[n].name for *_, n in mentions] == ["Anna Brannet"] * 2 + ["Tom Brannet"] * 2


def test_a_company_is_not_short_for_a_person_who_sounds_like_it():
    texts = ("en", "We met Mr Rainer Schell."), ("en", "The pipe is owned by Shell.")
    assert by_spelling(*texts)["Shell"].kind == "organisation"


def test_brothers_whose_names_differ_in_l_and_r_are_two():
    found = by_spelling(("en", "We met President Bashar Assad, but not Captain Bassel Assad."))
    assert found["Bashar Assad"] != found["Bassel Assad"]


def test_a_word_that_once_runs_into_a_name_is_not_its_surname():
    texts = [("en", "We met Anna Brannet.")] * 30 + [("en", "We gave Anna Brannet Lincoln.")]
    found = by_spelling(*texts, ("en", "We read about Lincoln."))
    assert found["Lincoln"] != found["Anna Brannet"]


def test_an_acronym_joins_its_full_forms_in_other_languages():
    found = by_spelling(
        ("es", "Habló el Consejo Nacional de Transición y luego calló el CNT."),
        ("fr", "Selon le Conseil national de transition, le CNT gouverne."),
    )
    assert len({name.id for name in found.values()}) == 1
    assert len(found) == 3


@pytest.mark.parametrize(("country", "code"), [("Libya", "LY"), ("Lebanon", "LB")])
def test_a_town_is_put_in_the_story_s_country(country, code):
    town = by_spelling(("en", f"Fighting in {country} spread, and shops in Tripoli shut."))[
        "Tripoli"
    ]
    assert (town.kind, town.country) == ("place", code)


def test_a_place_that_the_gazetteer_lacks_has_no_coordinates():
    village = by_spelling(("en", "Oil reached the village of Sarvela."))["Sarvela"]
    assert (village.kind, village.lat, village.lon) == ("place", None, None)


@pytest.mark.parametrize(
    ("spelling", "lang", "expected"),
    [
        ("Gadafi", "fr", "Mouammar Kadhafi"),
        ("Gadafi", "ru", "Муаммар Каддафи"),
        ("Gadafi", "uk", "Муаммар Каддафи"),
        ("Gadafi", "fa", "القذافي"),
        ("Libia", "ru", "Ливия"),
        ("Libia", "de", "Libyen"),
        ("Tripoli", "es", "Trípoli"),
        ("Tripoli", "el", "Τρίπολη"),
    ],
)
def test_each_language_has_a_spelling(spelling, lang, expected):
    assert spelling_in(by_spelling(*STORY)[spelling], lang) == expected


def test_the_order_of_the_articles_changes_nothing():
    expected = [(name.id, name.spellings) for name in found_in(*STORY).names]
    for seed in range(5):
        shuffled = random.Random(seed).sample(STORY, len(STORY))
        assert [(name.id, name.spellings) for name in found_in(*shuffled).names] == expected


def test_the_analyst_s_rules_outrank_the_grouping():
    rules = [
        NameRule("split", ("GHEDDAFI",)),
        NameRule("merge", ("Saif al-Islam", "Gheddafi", "Nobody")),
        NameRule("rename", ("Gadafi",), "Muammar Qaddafi"),
        NameRule("rename", ("Libia",), "Jamahiriya", "fr"),
        NameRule("retype", ("Tripoli",), "organisation"),
        NameRule("hide", ("Libye",)),
        NameRule("hide", ("Nobody",)),
    ]
    found = by_spelling(*STORY, rules=rules)
    assert found["Gheddafi"] == found["Saif al-Islam"] != found["Gadafi"]
    assert {found["Gadafi"].name, spelling_in(found["Gadafi"], "ru")} == {"Muammar Qaddafi"}
    assert [spelling_in(found["Libya"], lang) for lang in ("fr", "es")] == ["Jamahiriya", "Libia"]
    assert (found["Trípoli"].kind, found["Trípoli"].lat) == ("organisation", None)
    assert {name.name for name in found.values() if name.hidden} == {"Libya"}


def test_a_rule_makes_a_name_of_what_was_passed_over():
    text = ("en", "Nice flooded, and help came.")
    assert "Nice" not in by_spelling(text)
    assert by_spelling(text, rules=[NameRule("retype", ("Nice",), "place")])["Nice"].country == "FR"


@pytest.mark.parametrize(
    ("agency", "town", "texts"),
    [
        (
            "SANA",
            "Saná",
            [
                ("es", "Hubo marchas en Saná y en Adén, al sur de Yemen. Nadie duerme en Saná."),
                ("es", "Lo cuenta la agencia oficial de noticias SANA, y luego Sana lo repite."),
            ],
        ),
        (
            "Sana",
            "Sanaa",
            [
                ("en", "Crowds met in Sanaa, in Yemen. More tents went up in Sanaa overnight."),
                ("fr", "Le pont est fermé, selon l'agence de presse officielle Sana."),
            ],
        ),
        (
            "Saba",
            "Sabha",
            [
                ("en", "Fighting went on in Sabha, in Libya. No fuel is left in Sabha."),
                ("it", "Il ponte è chiuso, scrive l'agenzia di stampa statale Saba."),
            ],
        ),
    ],
)
def test_an_agency_is_not_the_town_that_it_sounds_like(agency, town, texts):
    names = by_spelling(*texts)
    assert (names[agency].kind, names[agency].lat) == ("organisation", None)
    assert (names[town].kind, agency in names[town].spellings) == ("place", False)


def test_the_town_that_an_agency_is_in_stays_a_town():
    names = by_spelling(("fr", "En Syrie, l'agence a ouvert un bureau à Damas."))
    assert names["Damas"].kind == "place"


def test_a_wording_that_is_numbered_twice_changes_nothing(monkeypatch):
    names, mentions = found_in(*STORY * 2)
    monkeypatch.setattr("tlsdesk.names.tally._WORDINGS_HELD", 2)
    again = found_in(*STORY * 2)
    assert (again.names, again.mentions.tolist()) == (names, mentions.tolist())
