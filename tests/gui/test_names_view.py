from datetime import date

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QMenu

from tests.name_corpus import import_news
from tlsdesk.gui.app import theme
from tlsdesk.workspace import Entry, GlossaryTerm, Workspace

OLD_TERM = GlossaryTerm("gale", ("storm, heavy",), "en")


@pytest.fixture
def view(analyst, tmp_path):
    with Workspace(tmp_path / "news.tlsdesk", create=True) as workspace:
        import_news(workspace, tmp_path)
        texts = ["Aid reaches Benghazi.", "Kadhafi speaks in Tripoli."]
        lines = [Entry(date(2011, 3, day), text, "en") for day, text in enumerate(texts, 1)]
        workspace.create_ground_truth("en", new=lines)
        workspace.save_glossary([OLD_TERM])
    analyst.window.desk.open(workspace.path)
    analyst.settle()
    analyst.use("names")
    return analyst.window.views["names"]


def listed(table):
    return [name.name for name, _ in table.rows]


def go_to(analyst, view, name):
    analyst.click_row(view.table, listed(view.table).index(name))


def test_a_name_with_its_mentions_and_companions(analyst, view, qtmodeltester):
    qtmodeltester.check(view.table.model())
    assert (view.table.hasFocus(), view.mentions.heading.text()) == (True, "Muammar Gaddafi")
    assert [each.lang for each in view.mentions.sentences] == ["en", "en", "fr"]
    chart = view.mentions.chart
    assert chart.describe(chart.width()) == ["16 March 2011: French 2"]
    analyst.click(chart, pos=QPoint(chart.width() - 5, 50))
    assert [each.article_id for each in view.mentions.sentences] == [3]
    view.tabs.setCurrentWidget(view.companions)
    analyst.settle()
    shared = {name.name: count for name, count in view.companions.table.rows}
    assert shared == {"Libya": 2, "Tripoli": 2, "Benghazi": 1, "Misrata": 1}
    analyst.click_row(view.companions.table, listed(view.companions.table).index("Misrata"))
    analyst.press("Return")
    assert view.table.current().name == "Misrata"
    view.tabs.setCurrentWidget(view.mentions)
    analyst.settle()
    analyst.click_row(view.mentions.table, 0)
    analyst.press("Return")
    assert analyst.window.views["corpus"].model.ids == [2]


def test_finding_a_name(analyst, view, qtbot):
    analyst.retype(view.search, "kadh")
    qtbot.waitUntil(lambda: listed(view.table) == ["Muammar Gaddafi"])
    analyst.choose(view.kind, "Places")
    assert (view.empty.isVisible(), view.empty.heading.text()) == (True, "No name matches")


def test_editing_by_keyboard_and_undoing(analyst, view):
    before = listed(view.table)
    analyst.press("E")
    analyst.dialog()
    analyst.type("<b>Guide")
    analyst.press("Return")
    assert view.mentions.heading.text() == "<b>Guide"
    analyst.press("S")
    dialog = analyst.dialog()
    assert dialog.spellings.item(2).text() == "Kadhafi · 1 mention"
    analyst.press("Down", "Down", "Space")
    dialog.accept()
    analyst.settle()
    assert "Kadhafi" in listed(view.table)
    go_to(analyst, view, "Kadhafi")
    analyst.press("M")
    analyst.dialog()
    analyst.type("gaddafi")
    analyst.press("Return")
    assert "Kadhafi" not in listed(view.table)
    go_to(analyst, view, "Paris")
    analyst.press("O")
    assert (view.table.current().name, view.table.current().kind) == ("Paris", "organisation")
    analyst.press("H")
    analyst.choose(view.kind, "Hidden")
    assert listed(view.table) == ["Paris"]
    analyst.choose(view.kind, "All kinds")
    view.table.setFocus()
    analyst.press("Shift+Down", "M")
    assert len(listed(view.table)) == len(before) - 2
    for _ in range(6):
        analyst.use("undo")
    assert listed(view.table) == before


def test_a_click_on_the_map_filters_every_list_until_it_is_cleared(analyst, view):
    views, pane = analyst.window.views, view.places
    view.tabs.setCurrentWidget(pane)
    analyst.qtbot.waitUntil(lambda: bool(pane.map.map and pane.map.map.dots))
    analyst.settle()

    def dots():
        return {dot.place.label: dot for dot in pane.map.map.dots}

    analyst.click(pane.map, pos=pane.map.position(dots()["Benghazi"]).toPoint())
    assert sorted(listed(view.table)) == ["Benghazi", "Libya", "Muammar Gaddafi"]
    degrees = pane.map.map.frame.degrees
    analyst.press("-")
    assert pane.map.map.frame.degrees == pytest.approx(1.5 * degrees)
    analyst.choose(pane.source, pane.source.itemText(1))
    assert set(dots()) == {"Benghazi", "Tripoli"}
    analyst.retype(pane.start, "2011-03-02")
    analyst.press("Return")
    assert set(dots()) == {"Tripoli"}
    analyst.use("corpus")
    assert views["corpus"].model.ids == [1, 4]
    assert views["corpus"].name_filter.text.text() == "Only the articles that name Benghazi"
    analyst.use("truth")
    entries = views["truth"].pane
    assert [entry.text for entry in entries.entries] == ["Aid reaches Benghazi."]
    analyst.click(entries.name_filter.clear_button)
    assert (len(entries.entries), len(views["corpus"].model.ids)) == (2, 6)
    assert not entries.name_filter.isVisible()


def test_the_corpus_says_what_a_search_found_and_the_reader_marks_names(analyst, view, qtbot):
    analyst.use("search")
    corpus = analyst.window.views["corpus"]
    analyst.type("kadhafi (tanks OR partisans)")
    qtbot.waitUntil(lambda: corpus.model.ids == [2, 3])
    assert "Gaddafi" in corpus.spellings.text()
    text, marks = corpus.model.snippet(0)
    assert [text[a:b] for a, b in marks] == ["tanks", "Muammar Gaddafi"]
    reader = corpus.reader.text
    cursor = reader.document().find("Misr")
    assert cursor.charFormat().foreground().color() == theme.colour("name")
    cursor.movePosition(QTextCursor.MoveOperation.Right)
    reader.customContextMenuRequested.emit(reader.cursorRect(cursor).center())
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    next(action for action in menu.actions() if action.text() == "Filter by Misrata").trigger()
    menu.close()
    analyst.settle()
    assert corpus.model.ids == [2]
    analyst.retype(corpus.search, "(" * 21)
    qtbot.waitUntil(lambda: "20 deep" in corpus.problem.text())


def test_stored_terms_are_shown_and_edited_beside_the_names_own(analyst, view):
    glossary = analyst.window.desk.workspace.glossary
    analyst.press("T")
    dialog = analyst.dialog()
    assert (dialog.spelling.text(), dialog.lang.currentData()) == ("Muammar Gaddafi", "en")
    analyst.type("Qaddafi")
    assert dialog.variants.text() == "Gaddafi, Kadhafi"
    analyst.press("Return", "Ctrl+G")
    own = GlossaryTerm("Qaddafi", ("Gaddafi", "Kadhafi"), "en")
    assert view.terms.terms == [own, OLD_TERM]
    analyst.click_row(view.terms.table, 1)
    analyst.click(view.terms.edit_button)
    analyst.retype(analyst.dialog().spelling, "tempest")
    analyst.press("Return")
    assert glossary() == [own, OLD_TERM._replace(name="tempest")]
    analyst.click(view.terms.remove_button)
    assert [term.name for term in glossary()] == ["tempest"]


def test_an_empty_project_says_what_to_do(analyst, tmp_path):
    analyst.window.desk.open(tmp_path / "empty.tlsdesk", create=True)
    analyst.use("names")
    assert analyst.window.views["names"].empty.heading.text() == "No articles yet"
