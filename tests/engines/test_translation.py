import os
import shutil

import pytest

from tests.corpora import FRENCH, SPANISH, json_lines
from tests.engines.conftest import FRENCH_TO_ENGLISH
from tlsdesk.engines.apertium import Apertium
from tlsdesk.engines.argos import Argos, ArgosModel
from tlsdesk.engines.routing import Router
from tlsdesk.workspace import RunSettings

needs_apertium = pytest.mark.skipif(
    not shutil.which("apertium") and not os.environ.get("CI"), reason="Apertium is not installed"
)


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
    assert [(e.text, e.lang, e.translated_by) for e in timeline.entries] == [(FRENCH, "fr", "")]
    assert timeline.notices == (
        "1 sentence left in French. For German, install the Argos package translate-en_de.",
    )


def test_a_damaged_package_does_not_stop_the_run(argos_folder, french, tmp_path, monkeypatch):
    shutil.copytree(argos_folder, tmp_path / "argos")
    (tmp_path / "argos/translate-fr_en/model/model.bin").write_bytes(b"\6\0\0\0")
    monkeypatch.setattr("argostranslate.settings.package_dirs", [tmp_path / "argos"])
    timeline = french.draft(RunSettings("en", translator="argos"))
    assert timeline.entries[0].text == FRENCH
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
