import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMessageBox

from tests.corpora import ENGLISH, FRENCH, json_lines
from tests.engines.test_translation import needs_apertium
from tlsdesk.gui.views.models.download_dialog import DownloadDialog
from tlsdesk.workspace import models


@pytest.fixture
def french_project(analyst, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")  # No Apertium.
    analyst.drop(
        json_lines(
            tmp_path / "a.jsonl",
            [{"text": FRENCH, "published": "2024-03-18", "title": "Le bateau a coulé."}],
        )
    )
    analyst.settle()


def test_see_what_is_needed_download_it_pack_it_and_remove_it(
    analyst, french_project, server, tmp_path
):
    window, view = analyst.window, analyst.window.views["models"]
    analyst.click(window.rail.buttons["models"])
    assert view.needs.text() == "Nothing here translates French."
    assert view.languages.item(0, 3).text() == "translate-fr_en"

    analyst.click(view.download_button)
    assert server.requested == []
    analyst.qtbot.keyClick(view.findChild(DownloadDialog), Qt.Key.Key_Return)
    assert window.status.network.text() == "Using the network"
    analyst.settle()
    assert (view.languages.item(0, 2).text(), window.status.network.text()) == (
        "Argos fr → en",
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


def test_headlines_and_drafts_follow_the_reading_language(
    analyst, french_project, installed_argos, tmp_path
):
    window, views = analyst.window, analyst.window.views
    table, tip = views["corpus"].model, Qt.ItemDataRole.ToolTipRole
    analyst.use("corpus")
    analyst.use("settings")
    settings = analyst.dialog()
    analyst.choose(settings.language, "Spanish")
    analyst.click(settings.headlines, pos=QPoint(5, 8))
    settings.accept()
    analyst.qtbot.waitUntil(
        lambda: table.index(0, 2).data() == "El barco se hundió.", timeout=60_000
    )
    assert "Le bateau a coulé." in table.index(0, 2).data(tip)
    assert views["corpus"].reader.title.text() == "Le bateau a coulé."
    assert views["briefing"].lang.currentData() == models.reading_language() == "es"

    analyst.use("run")
    timeline, shown = views["timeline"].timeline, views["timeline"].list
    assert timeline.lang == "es"
    assert "El barco se hundió." in [p.text for p in shown.pieces(shown.currentIndex())]
    window.desk.workspace.export(timeline, tmp_path / "a.md")
    [source] = [line for line in (tmp_path / "a.md").read_text().split("\n") if "hundió" in line]
    assert "Le bateau a coulé" in source


@needs_apertium
def test_a_rough_draft_says_so_and_offers_argos_in_one_click(analyst, server, tmp_path):
    analyst.drop(json_lines(tmp_path / "a.jsonl", [{"text": FRENCH, "published": "2024-03-18"}]))
    analyst.settle()
    analyst.use("run")
    notices = analyst.window.views["timeline"].notices
    assert "Apertium's translations are rough" in notices.text.text()
    assert server.requested == []
    analyst.click(notices.go_on_button)
    analyst.use("run")
    assert analyst.window.views["timeline"].timeline.entries[0].text == ENGLISH
    assert not notices.isVisible()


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
