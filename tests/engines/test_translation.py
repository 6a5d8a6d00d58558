import os
import shutil

import pytest

from tests.corpora import FRENCH, SPANISH, json_lines
from tests.model_fixtures import FRENCH_TO_ENGLISH
from tlsdesk.engines.translators import argos
from tlsdesk.engines.translators.apertium import Apertium
from tlsdesk.engines.translators.argos import Argos, ArgosModel
from tlsdesk.engines.translators.checks import fault_in
from tlsdesk.engines.translators.glossary import Glossary
from tlsdesk.engines.translators.router import Router
from tlsdesk.workspace import CancelledError, GlossaryTerm, RunSettings, Workspace

needs_apertium = pytest.mark.skipif(
    not shutil.which("apertium") and not os.environ.get("CI"), reason="Apertium is not installed"
)

SHORT = FRENCH.replace(" lundi", "")


@pytest.fixture
def french(workspace, tmp_path):
    record = {"text": FRENCH, "published": "2024-03-18"}
    workspace.import_paths([json_lines(tmp_path / "port.jsonl", [record])])
    return workspace


def test_a_package_translates_a_batch_and_drops_its_target_prefix(argos_folder):
    model = Argos([argos_folder]).models()["fr", "en"]
    assert model.translate(list(FRENCH_TO_ENGLISH)) == list(FRENCH_TO_ENGLISH.values())


def test_a_draft_pivots_through_english_and_caches(installed_argos, french, monkeypatch):
    [entry] = french.draft(RunSettings("es")).entries
    assert (entry.text, entry.lang, entry.translated_by) == (SPANISH, "es", "Argos fr → en → es")
    assert entry.citations[0].quote == FRENCH
    monkeypatch.delattr(ArgosModel, "translate")
    assert french.draft(RunSettings("es")).entries == (entry,)


def test_with_no_route_the_original_is_shown_and_the_package_is_named(installed_argos, french):
    timeline = french.draft(RunSettings("de"))
    assert [(e.text, e.lang, e.translated_by) for e in timeline.entries] == [(SHORT, "fr", "")]
    assert timeline.notices == (
        "1 sentence left in French. For German, install the Argos package translate-en_de.",
    )


def test_a_damaged_package_does_not_stop_the_run(argos_folder, french, tmp_path, monkeypatch):
    shutil.copytree(argos_folder, tmp_path / "argos")
    (tmp_path / "argos/translate-fr_en/model/model.bin").write_bytes(b"\6\0\0\0")
    monkeypatch.setattr("argostranslate.settings.package_dirs", [tmp_path / "argos"])
    timeline = french.draft(RunSettings("en", translator="argos"))
    assert timeline.entries[0].text == SHORT
    assert "translate-fr_en failed" in timeline.notices[0]


@needs_apertium
def test_apertium_keeps_sentences_apart_and_symbols_as_text():
    sentences = ["La guerre", "Il a payé 5 $ à [a]/^b <c>\n\nhier.", "Le port est grand."]
    first, second, third = Apertium().models()["fr", "es"].translate(sentences)
    assert (first, third) == ("La guerra", "El puerto es grande.")
    assert "5 $" in second
    assert "<c>" in second


@needs_apertium
def test_apertium_serves_only_where_argos_has_no_route(argos_folder):
    router = Router([Argos([argos_folder]), Apertium()])
    assert str(router.routes("fr", "es")[0]) == "Argos fr → en → es"
    assert str(router.routes("it", "fr")[0]) == "Apertium it → es → fr"


def test_a_very_long_sentence_is_translated_in_parts(argos_folder):
    model = Argos([argos_folder]).models()["fr", "en"]
    [translation] = model.translate([" ".join([FRENCH.replace(".", ";")] * 16)])
    assert translation.count("The ") >= 4


def test_only_a_few_models_stay_loaded(argos_folder):
    for version in range(argos.MOST_LOADED + 2):
        argos.load_model(argos_folder / "translate-fr_en" / "model", str(version))
    assert argos.load_model.cache_info().currsize == argos.MOST_LOADED


def test_a_cancel_between_batches_keeps_the_finished_ones(installed_argos, workspace, tmp_path):
    text = "\n".join(f"Le bateau {'a ' * n}coulé." for n in range(1, 41))
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", [{"text": text, "lang": "fr"}])])
    seen = []

    def cancel_after_a_batch(stage, done, total):
        seen.extend([done] * (stage == "Translating"))
        if stage == "Translating" and done:
            raise CancelledError

    with pytest.raises(CancelledError):
        workspace.translate_article(1, "en", progress=cancel_after_a_batch)
    with Workspace(workspace.path) as again, pytest.raises(CancelledError):
        again.translate_article(1, "en", progress=cancel_after_a_batch)
    assert seen == [0, Argos.batch_size, Argos.batch_size]


@pytest.mark.parametrize(
    ("original", "translation", "fault"),
    [
        (FRENCH, SPANISH, ""),
        ("Il y a 41 000 tonnes à 2,5 km.", "There are 41,000 tonnes at 2.5 km.", ""),
        ("Il y a 3 morts.", "Three are dead.", ""),
        ("会议于周五在北京举行。", "The meeting was held in Beijing on Friday.", ""),
        ("Reuters", "Reuters", ""),
        ("Il y a 38 morts.", "There are 83 dead.", "changes a number"),
        ("Il y a 380 morts.", "There are dead.", "changes a number"),
        (FRENCH, FRENCH, "came back unchanged"),
        (FRENCH, "The port.", "is oddly short"),
        ("Le port.", SPANISH, "is oddly long"),
        (FRENCH, "The port of the port of the port of the port of Sarvela.", "repeats itself"),
        (FRENCH, "mainmainmainmainmainmainmainmainmainmainmainmain", "repeats itself"),
    ],
)
def test_faults(original, translation, fault):
    assert fault_in(original, translation) == fault


def test_a_doubtful_translation_is_retried_once_then_flagged(
    installed_argos, workspace, tmp_path, monkeypatch
):
    calls, translate = [], ArgosModel.translate

    def spy(self, sentences, *, cautious=False):
        calls.append(cautious)
        return translate(self, sentences, cautious=cautious)

    monkeypatch.setattr(ArgosModel, "translate", spy)
    # The tiny model knows no numbers, so it must lose this one.
    record = {"text": FRENCH.replace("Sarvela", "Sarvela 4711"), "published": "2024-03-18"}
    workspace.import_paths([json_lines(tmp_path / "a.jsonl", [record])])
    timeline = workspace.draft(RunSettings("en"))
    assert calls == [False, True]
    assert timeline.entries[0].fault
    assert timeline.notices == ("1 translation flagged for checking.",)


def test_the_glossary_respells_whole_words_only():
    terms = [
        GlossaryTerm("Gaddafi", ("Kadhafi", "Gheddafi", "卡扎菲")),
        GlossaryTerm("Gadafi", ("Kadhafi",), "es"),
        GlossaryTerm("Muammar Gaddafi", ("Mouammar Kadhafi",), "en"),
    ]
    text = "KADHÁFI's kadhafistes, Gheddafi, Mouammar Kadhafi, 是卡扎菲的"
    assert (
        Glossary(terms, "en").respell(text)
        == "Gaddafi's kadhafistes, Gaddafi, Muammar Gaddafi, 是Gaddafi的"
    )
    assert Glossary(terms, "es").respell("Kadhafi") == "Gadafi"


def test_the_glossary_changes_translations_and_never_quotations(installed_argos, french):
    french.save_glossary([GlossaryTerm("harbour", ("port of",)), GlossaryTerm("X", ("tempest",))])
    [entry] = french.draft(RunSettings("en")).entries
    assert entry.text.startswith("The harbour Sarvela")
    french.save_glossary([GlossaryTerm("Sarvella", ("Sarvela",))])
    assert french.draft(RunSettings("fr")).entries[0].text == SHORT
