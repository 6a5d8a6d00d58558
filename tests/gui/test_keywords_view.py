import pytest
from PySide6.QtWidgets import QApplication

from tlsdesk.workspace import Keyword


@pytest.fixture
def view(analyst, sample, monkeypatch):
    monkeypatch.setenv("PATH", "")  # No Apertium.
    sample.set_keywords([], "")
    analyst.window.desk.open(sample.path)
    analyst.click(analyst.window.rail.buttons["keywords"])
    analyst.choose(analyst.window.views["keywords"].lang, "English")
    return analyst.window.views["keywords"]


def cells(view, phrase):
    return [view.model.index(place(view, phrase), column).data() for column in range(4)]


def place(view, phrase):
    return [view.model.index(row, 0).data() for row in range(view.model.rowCount())].index(phrase)


def add(analyst, view, typed):
    analyst.retype(view.entry, typed)
    analyst.press("Return")


def test_keywords_are_counted_as_typed_edited_and_undone(
    analyst, view, sample, qtbot, qtmodeltester
):
    analyst.retype(view.entry, "brannet")
    qtbot.waitUntil(lambda: view.matches.heading.text() == "1 article with “brannet”")
    add(analyst, view, 'brannet, -"Kesh reef"')
    assert cells(view, "brannet") == ["brannet", "Keyword", "1", "4"]
    ruled_out = cells(view, "Kesh reef")[2]
    assert cells(view, "English")[1] == f"{ruled_out} ruled out" != "0 ruled out"
    qtmodeltester.check(view.model)

    analyst.click_row(view.table, place(view, "Kesh reef"))
    analyst.press("X")
    analyst.press("F2")
    analyst.retype(QApplication.focusWidget(), "sea wax")  # Each letter is also a shortcut.
    analyst.press("Return")
    qtbot.waitUntil(lambda: sample.keywords()[-1] == Keyword("sea wax", "en"))
    analyst.settle()
    analyst.press("Del")
    assert sample.keywords() == [Keyword("brannet", "en")]
    analyst.press("Ctrl+Z")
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
    analyst.click_row(view.table, place(view, "Spanish"))
    assert view.suggestions.source.currentText() == "From the articles"
    analyst.click_row(view.suggestions.table, view.suggestions.phrases.index("radar costero"))
    analyst.press("Return")
    assert sample.keywords() == [Keyword("radar costero", "es")]
    assert "radar costero" not in view.suggestions.phrases
    analyst.click_row(view.table, place(view, "radar costero"))
    analyst.click(view.matches.show_button)
    corpus = analyst.window.views["corpus"]
    assert corpus.isVisible()
    assert corpus.caption.text() == "Articles with “radar costero”"
    assert corpus.model.ids == sample.article_ids(search='"radar costero"')
    analyst.click(corpus.filters.clear_button)
    assert len(corpus.model.ids) == 40


def test_proposals_are_reviewed_by_keyboard(analyst, view, sample):
    add(analyst, view, "Brannet, tanker")
    analyst.click(view.buttons["propose_keywords"])
    first, second, *rest = [row.keyword for row in view.model.rows if row.keyword][2:]
    assert all(keyword.unreviewed for keyword in (first, second, *rest))
    assert rest
    assert view.table.hasFocus()
    analyst.press("A")
    analyst.press("Del")
    assert {k.id: k.unreviewed for k in sample.keywords()[2:]} == {
        first.id: False,
        **{keyword.id: True for keyword in rest},
    }
    analyst.press("Shift+A")
    assert not [keyword for keyword in sample.keywords() if keyword.unreviewed]


def test_an_empty_topic_is_made_given_keywords_renamed_and_deleted(analyst, workspace, qtbot):
    window, view = analyst.window, analyst.window.views["keywords"]
    window.desk.open(workspace.path)
    analyst.click(window.rail.buttons["keywords"])
    assert view.empty.isVisible()
    analyst.press("Ctrl+Shift+N")
    analyst.press("Return")
    assert analyst.dialog().problem.text() == "A topic needs a name"
    analyst.retype(analyst.dialog().name, "Sudan")
    analyst.press("Return")
    assert view.entry.hasFocus()
    add(analyst, view, "Sudan")
    analyst.choose(view.lang, "French")
    analyst.click(view.buttons["propose_keywords"])
    assert cells(view, "Soudan")[1] == "Proposed keyword"

    analyst.use("rename_topic")
    analyst.retype(analyst.dialog().name, "Darfur")
    analyst.press("Return")
    assert window.rail.topics.currentText() == "Darfur"
    analyst.use("delete_topic")
    assert view.empty.isVisible()
    analyst.press("Ctrl+Z")
    assert [row.keyword.phrase for row in view.model.rows if row.keyword] == ["Sudan", "Soudan"]
