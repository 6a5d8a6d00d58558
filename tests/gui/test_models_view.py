import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from tests.corpora import ENGLISH, FRENCH, json_lines
from tlsdesk.gui.views.models.download_dialog import DownloadDialog


@pytest.fixture
def french_project(analyst, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")  # No Apertium.
    analyst.drop(json_lines(tmp_path / "a.jsonl", [{"text": FRENCH, "published": "2024-03-18"}]))
    analyst.settle()
    analyst.window.views["timeline"].run_bar.choose_target("en")


def test_see_what_is_needed_download_it_pack_it_and_remove_it(
    analyst, french_project, server, tmp_path
):
    window, view = analyst.window, analyst.window.views["models"]
    analyst.click(window.rail.buttons["models"])
    assert view.needs.text() == "To be read in English, this project needs translate-fr_en."
    assert view.grid.item(0, 1).text() == "missing"

    analyst.click(view.download_button)
    assert server.requested == []
    analyst.qtbot.keyClick(view.findChild(DownloadDialog), Qt.Key.Key_Return)
    assert window.status.network.text() == "Using the network"
    analyst.settle()
    assert (view.grid.item(0, 1).text(), window.status.network.text()) == (
        "direct · Argos",
        "Network not in use",
    )

    analyst.click_row(view.table, 1)
    analyst.click(view.pack_button)
    analyst.answer_file_dialog(tmp_path / "stick")
    analyst.click_row(view.table, 1)
    analyst.click(view.remove_button)
    analyst.click(view.findChild(QMessageBox).buttons()[0])
    assert view.table.rowCount() == 1

    analyst.drop(tmp_path / "stick.tlsmodels")
    analyst.settle()
    assert window.banner.text.text() == "Installed translate-fr_en."


def test_the_reader_translates_an_article_with_the_glossary(
    analyst, french_project, installed_argos
):
    window, reader = analyst.window, analyst.window.views["corpus"].reader
    analyst.use("glossary")
    analyst.click(window.views["names"].terms.add_button)
    dialog = analyst.dialog()
    analyst.retype(dialog.spelling, "gale")
    analyst.retype(dialog.variants, "storm")
    analyst.press("Return")
    analyst.use("corpus")

    reader.languages.popup(reader.pos())
    analyst.click(
        reader.languages,
        pos=reader.languages.actionGeometry(reader.languages.actions()[0]).center(),
    )
    analyst.settle()
    assert reader.text.toPlainText() == ENGLISH.replace("storm", "gale")
    assert reader.details.text() == "Machine translation by Argos fr → en"
    analyst.click(reader.original_button)
    assert reader.text.toPlainText() == FRENCH


def test_search_by_meaning(analyst, qtbot):
    corpus = analyst.window.views["corpus"]
    analyst.click(analyst.window.welcome.sample_button)
    analyst.use("search")
    qtbot.keyClicks(corpus.search, "Freiwillige reinigen Straende")
    corpus.by_meaning.setChecked(True)
    qtbot.waitUntil(
        lambda: " of 40" in corpus.count.text() and bool(corpus.model.ids), timeout=60_000
    )
    assert "volunt" in corpus.reader.article.text or "volont" in corpus.reader.article.text
