import pytest
from PySide6.QtWidgets import QApplication

from tests.gui.driving import (
    CONTROL,
    SHIFT,
    Key,
    choose,
    click,
    click_row,
    dialog,
    press,
    retype,
    settle,
    undo,
)
from tlsdesk.workspace import Keyword


@pytest.fixture
def view(analyst, sample, monkeypatch):
    monkeypatch.setenv("PATH", "")  # No Apertium.
    sample.set_keywords([], "")
    analyst.window.desk.open(sample.path)
    click(analyst, analyst.window.rail.buttons["keywords"])
    choose(analyst, analyst.window.keywords.lang, "English")
    return analyst.window.keywords


def cells(view, phrase):
    return [view.model.index(place(view, phrase), column).data() for column in range(4)]


def place(view, phrase):
    return [view.model.index(row, 0).data() for row in range(view.model.rowCount())].index(phrase)


def add(analyst, view, typed):
    retype(analyst, view.entry, typed)
    press(analyst, Key.Key_Return)


def test_keywords_are_counted_as_typed_edited_and_undone(
    analyst, view, sample, qtbot, qtmodeltester
):
    retype(analyst, view.entry, "brannet")
    qtbot.waitUntil(lambda: view.matches.heading.text() == "1 article with “brannet”")
    add(analyst, view, 'brannet, -"Kesh reef"')
    assert cells(view, "brannet") == ["brannet", "Keyword", "1", "4"]
    ruled_out = cells(view, "Kesh reef")[2]
    assert cells(view, "English")[1] == f"{ruled_out} ruled out" != "0 ruled out"
    qtmodeltester.check(view.model)

    click_row(analyst, view.table, place(view, "Kesh reef"))
    press(analyst, Key.Key_X)
    press(analyst, Key.Key_F2)
    retype(analyst, QApplication.focusWidget(), "sea wax")  # Each letter is also a shortcut.
    press(analyst, Key.Key_Return)
    qtbot.waitUntil(lambda: sample.keywords()[-1] == Keyword("sea wax", "en"))
    settle(analyst)
    press(analyst, Key.Key_Delete)
    assert sample.keywords() == [Keyword("brannet", "en")]
    undo(analyst)
    assert cells(view, "sea wax")[1:3] == ["Keyword", "0"]


def test_a_new_keyword_comes_into_view(analyst, view):
    add(analyst, view, ", ".join(f"word{number}" for number in range(60)))
    last = view.table.visualRect(view.model.index(place(view, "word59"), 0))
    assert view.table.viewport().rect().contains(last.center())


def test_a_refused_keyword_stays_in_the_field(analyst, view, sample):
    add(analyst, view, "oil, ???")
    assert "no letters or digits" in view.problem.text()
    assert (view.entry.text(), sample.keywords()) == ("oil, ???", [])


def test_a_suggestion_is_added_and_its_articles_are_listed(analyst, view, sample):
    assert view.suggestions.source.currentText() == "From the ground truth"
    click_row(analyst, view.table, place(view, "Spanish"))
    assert view.suggestions.source.currentText() == "From the articles"
    click_row(analyst, view.suggestions.table, view.suggestions.phrases.index("radar costero"))
    press(analyst, Key.Key_Return)
    assert sample.keywords() == [Keyword("radar costero", "es")]
    assert "radar costero" not in view.suggestions.phrases
    click_row(analyst, view.table, place(view, "radar costero"))
    click(analyst, view.matches.show_button)
    corpus = analyst.window.corpus
    assert corpus.isVisible()
    assert corpus.caption.text() == "Articles with “radar costero”"
    assert corpus.model.ids == sample.article_ids(search='"radar costero"')
    click(analyst, corpus.filters.clear_button)
    assert len(corpus.model.ids) == 40


def test_proposals_are_reviewed_by_keyboard(analyst, view, sample):
    add(analyst, view, "Brannet, tanker")
    click(analyst, view.buttons["propose_keywords"])
    first, second, *rest = [row.keyword for row in view.model.rows if row.keyword][2:]
    assert all(keyword.unreviewed for keyword in (first, second, *rest))
    assert rest
    assert view.table.hasFocus()
    press(analyst, Key.Key_A)
    press(analyst, Key.Key_Delete)
    assert {k.id: k.unreviewed for k in sample.keywords()[2:]} == {
        first.id: False,
        **{keyword.id: True for keyword in rest},
    }
    press(analyst, Key.Key_A, SHIFT)
    assert not [keyword for keyword in sample.keywords() if keyword.unreviewed]


def test_an_empty_topic_is_made_given_keywords_renamed_and_deleted(analyst, workspace, qtbot):
    window, view = analyst.window, analyst.window.keywords
    window.desk.open(workspace.path)
    click(analyst, window.rail.buttons["keywords"])
    assert view.empty.isVisible()
    qtbot.keyClick(window, Key.Key_N, CONTROL | SHIFT)
    settle(analyst)
    press(analyst, Key.Key_Return)
    assert dialog(analyst).problem.text() == "A topic needs a name"
    retype(analyst, dialog(analyst).name, "Sudan")
    press(analyst, Key.Key_Return)
    assert view.entry.hasFocus()
    add(analyst, view, "Sudan")
    choose(analyst, view.lang, "French")
    click(analyst, view.buttons["propose_keywords"])
    assert cells(view, "Soudan")[1] == "Proposed keyword"

    window.named_actions["rename_topic"].trigger()
    settle(analyst)
    retype(analyst, dialog(analyst).name, "Darfur")
    press(analyst, Key.Key_Return)
    assert window.rail.topics.currentText() == "Darfur"
    window.named_actions["delete_topic"].trigger()
    settle(analyst)
    assert view.empty.isVisible()
    undo(analyst)
    assert [row.keyword.phrase for row in view.model.rows if row.keyword] == ["Sudan", "Soudan"]
