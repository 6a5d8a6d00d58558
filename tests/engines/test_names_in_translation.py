import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import json_lines
from tests.engines.test_translation import needs_apertium
from tlsdesk.engines.translators.protection import Kept, Masked
from tlsdesk.engines.translators.router import Router
from tlsdesk.engines.translators.service import TranslationService
from tlsdesk.names.readers_names import ReadersNames
from tlsdesk.store.timelines.provenance import translated_from
from tlsdesk.workspace import Entry, GlossaryTerm, Name, Workspace
from tlsdesk.workspace.names import lookup

SPANISH = """El presidente Bachar al Asad habló ayer en Damasco con su esposa, Asma al Asad.
Según la agencia SANA, Asad recibió en Damasco al general Alí Mamluk. Asad no habló de Damasco.
Los rebeldes dicen que Asad debe irse de Damasco."""
ENGLISH = """President Bashar al-Assad spoke in Damascus. Mr Assad met General Ali Mamluk.
The rebels say that Assad must go."""


@pytest.fixture(scope="module")
def press(tmp_path_factory):
    folder = tmp_path_factory.mktemp("press")
    records = [{"text": SPANISH, "lang": "es"}, {"text": ENGLISH, "lang": "en"}]
    with Workspace(folder / "press.tlsdesk", create=True) as workspace:
        workspace.import_paths([json_lines(folder / "a.jsonl", records)])
        yield workspace


def in_english(workspace, *lines, lang="es"):
    return workspace.translated([Entry("2024-03-01", line, lang) for line in lines], "en")


@needs_apertium
def test_names_come_out_whole_in_the_readers_spelling_without_a_stored_list(press, monkeypatch):
    monkeypatch.setattr(lookup, "SMALL_TOPIC", 1)
    expected = {
        "Asad habló con Asma y Alí Mamluk.": "Assad spoke with Asma and Ali Mamluk.",
        "[Bachar al Asad] habló [el 3 de marzo].": "[Bashar al-Assad] spoke [on 3 March].",
        "Según SANA, al Asad está en Damasco.": "According to SANA, al-Assad is in Damascus.",
        "La ONU acusa a Siria.": "The UN accuses to Syria.",
    }
    lines = in_english(press, *expected)
    assert [(line.text, line.fault) for line in lines] == [(new, "") for new in expected.values()]
    assert press.names(as_stored=True) == []
    sources = translated_from(press._project, expected.values())
    assert {source.original: new for new, source in sources.items()} == expected


@needs_apertium
def test_the_glossary_outranks_the_press_and_a_country_loses_its_article(press):
    press.save_glossary([GlossaryTerm("Asad", ("Assad",))])
    [line] = in_english(press, "La Syrie soutient Assad.", lang="fr")
    press.undo()
    assert re.fullmatch(r"Syria \w+ (to )?Asad\.", line.text)


@needs_apertium
def test_a_percentage_keeps_its_sign(press):
    [line] = in_english(press, "Ha vinto con il 51% dei voti.", lang="it")
    assert ("51%" in line.text, line.fault) == (True, "")


def person(*spellings, **by_language):
    counts = dict.fromkeys(spellings, 9)
    return Name(1, 1, spellings[0], "person", 9, 99, counts, by_language)


def body(*spellings):
    return replace(person(*spellings), kind="organisation")


GADDAFI = person("Gadafi", "Muamar el Gadafi", es="Muamar el Gadafi")


@pytest.mark.parametrize(
    ("text", "lang", "known", "expected"),
    [
        ("Lo dijo Mario Rossi.", "es", person("Mario Rossi", en="Maria Rossi"), ["Mario Rossi"]),
        ("Lo dijo ayer Asad.", "es", person("Asad", en="Bashar al-Assad"), ["Assad"]),
        ("Встреча с Асадом прошла.", "ru", person("Асадом", en="Bashar Assad"), ["Assad"]),
        ("Встреча с Асадом прошла.", "ru", None, []),
        ("Miles de personas marchan.", "es", person("Miles", "Miles Davis"), []),
        ("Nato a Sirte, odiava la Nato.", "it", None, ["Sirte", "NATO"]),
        ("Nato nel 1928, odiava la Nato.", "it", body("Nato", "NATO"), ["NATO"]),
        ("Nato odjel z centrály NATO.", "cs", body("Nato", "NATO"), ["NATO"]),
        ("Otan bombardea la ciudad.", "es", None, ["NATO"]),
        ("El Consejo Nacional de Pesca dimite.", "es", None, []),
        (
            "El Consejo Nacional de Transición dimite.",
            "es",
            None,
            ["National Transitional Council"],
        ),
        ("L’Armée syrienne libre quitte le Liban.", "fr", None, ["Free Syrian Army", "Lebanon"]),
        ("Hay una media luna roja en la vela.", "es", None, []),
        ("Lo dijo el CNT.", "es", body("CNT", "Consejo Nacional de Transición"), ["NTC"]),
        ("Lo dijo la CNT.", "es", body("CNT", "Confederación Nacional del Trabajo"), ["CNT"]),
        ("Lo dijo ayer Gadafi.", "es", GADDAFI, ["Gaddafi"]),
        ("Lo dijo Muamar el Gadafi.", "es", GADDAFI, ["Muammar Gaddafi"]),
        ("Lo dijo Gadafi.", "es", person("Gadafi", es="Muamar Gadafi", en="Qaddafi"), ["Qaddafi"]),
        ("Lo dijo ayer Gadafi.", "es", person("Gadafi", es="Pedro Gadafi"), ["Gadafi"]),
        ("El Consejo Nacional dimite.", "es", replace(person("Nacional"), weight=1), []),
        ("Lo dice la agencia oficial Mena.", "es", None, ["Mena"]),
        ("Rebels Storm Their Ruler's Compound", "en", None, []),
        ("Die Regierung hat Soldaten nach Ägypten geschickt.", "de", None, ["Egypt"]),
    ],
)
def test_what_is_kept_and_how_it_is_spelled(text, lang, known, expected):
    names = ReadersNames("en", lambda s: known if known and s in known.spellings else None)
    assert [kept.spelling for kept in names.found_in(text, lang)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Van a la plaza de Tahrir.", "Tahrir Square"), ("Piden la plaza de Morsi.", "Morsi")],
)
def test_a_squares_kind_follows_its_name(text, expected):
    known = {"Plaza Tahrir": replace(person("Plaza Tahrir"), kind="place")}
    known |= {name: person(name) for name in ("Tahrir", "Morsi")}
    assert [kept.spelling for kept in ReadersNames("en", known.get).found_in(text, "es")] == [
        expected
    ]


def test_a_relative_has_the_listed_surname_too():
    son = person("Jamis Gadafi", es="Jamis Gadafi")
    names = ReadersNames("en", {"Gadafi": GADDAFI, "Jamis Gadafi": son}.get)
    assert [kept.spelling for kept in names.found_in("Vio a Jamis Gadafi.", "es")] == [
        "Jamis Gaddafi"
    ]


@pytest.mark.parametrize(
    ("written", "by_language", "expected"),
    [
        ("Misrata", {"es": "Misrata", "fr": "Misrata"}, "Misrata"),
        ("Ramala", {"es": "Ramala", "fr": "Ramallah"}, "Ramallah"),
    ],
)
def test_a_town_loses_a_learned_ending_that_no_newspaper_has(written, by_language, expected):
    reference = {"Misrata": "2214846", "Ramala": "282239"}[written]
    town = replace(person(written, **by_language), kind="place", reference=reference)
    [kept] = ReadersNames("en", {written: town}.get).found_in(f"Hubo lluvia en {written}.", "es")
    assert kept.spelling == expected


def through(translate, text):
    """By an engine that reads whole sentences, as Argos does."""
    seen = []

    def record(sentences, cautious=False):
        seen.extend(sentences)
        return [translate(sentence) for sentence in sentences]

    models = {("es", "en"): SimpleNamespace(version="1", translate=record)}
    engine = SimpleNamespace(
        name="X",
        can_invent=False,
        has_cautious_mode=False,
        is_rough=False,
        batch_size=9,
        models=lambda: models,
    )
    cache = SimpleNamespace(lookup=lambda *_: {}, keep=lambda *_: None, keep_shown=lambda *_: None)
    names = ReadersNames("en", lambda _: None).found_in
    service = TranslationService("en", Router([engine]), cache, [], names, None, lambda *_: None)
    [done] = service.translate([(text, "es")])
    return done.text, done.fault, len(seen)


def test_a_fluent_engine_sees_the_names_and_gets_stand_ins_only_for_those_it_loses():
    def translate(text):
        text = text.replace("El ejército de Libia", "The Libyan army").replace("vio a", "saw")
        return text.replace("Pedro Cano", "Peter Grey")

    assert through(translate, "El ejército de Libia vio a Ana Ruiz.") == (
        *("The Libyan army saw Ana Ruiz.", "", 1),
    )
    assert through(translate, "El ejército de Libia vio a Pedro Cano.") == (
        *("The Libyan army saw Pedro Cano.", "", 2),
    )
    assert through(lambda _: "He saw him.", "Vio a Pedro Cano.")[1] == "loses a name"


def test_square_brackets_survive_an_engine_that_drops_them():
    def translate(text):
        return re.sub(r"[\[\]]", "", text).replace("Murió", "He died").replace("en mayo", "in May")

    assert through(translate, "Murió [en mayo].")[:2] == ("He died [in May].", "")


@given(st.lists(st.text("abXqа 字.[", min_size=1, max_size=6), min_size=1, max_size=14), st.data())
def test_what_a_translator_copies_comes_back_with_every_name(words, data):
    text, kept = "", []
    for number, word in enumerate(words):
        if data.draw(st.booleans()):
            kept.append(Kept(len(text), len(text) + len(word), f"Name{number}"))
        text += f"{word} "
    masked = Masked(text, kept, kept)
    expected = text
    for each in reversed(kept):
        expected = expected[: each.start] + each.spelling + expected[each.end :]
    assert masked.restored(masked.text, "en", is_rough=True) == (expected, set())
