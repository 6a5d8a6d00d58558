from datetime import date

import pytest
from PySide6.QtGui import QContextMenuEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from tests.corpora import ENGLISH, json_lines, write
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
from tlsdesk.workspace import Citation, Correction


@pytest.fixture
def corpus(analyst, sample):
    analyst.window.desk.open(sample.path)
    click(analyst, analyst.window.rail.buttons["corpus"])
    return analyst.window.corpus


def listed(corpus, sample):
    return [sample.article(article_id) for article_id in corpus.model.ids]


def search(analyst, corpus, text):
    shown = corpus.model.ids
    corpus.search.setText(text)  # Qt's test keys cannot type Arabic or Chinese.
    analyst.qtbot.waitUntil(lambda: corpus.model.ids != shown)
    settle(analyst)


def tinted(corpus):
    block, found = corpus.reader.text.document().begin(), []
    while block.isValid():
        spans = (s for s in block.textFormats() if s.format.background().style().value)
        found += [block.text()[span.start : span.start + span.length] for span in spans]
        block = block.next()
    return found


def click_text(analyst, text, word):
    cursor = text.document().find(word)
    cursor.setPosition(cursor.selectionStart() + 1)
    click(analyst, text.viewport(), pos=text.cursorRect(cursor).center())


def test_filters_narrow_the_list_and_a_bad_period_is_explained(analyst, corpus, sample):
    filters = corpus.filters
    choose(analyst, filters.lang, "French")
    retype(analyst, filters.start, "2024-04-01")
    settle(analyst)
    assert {(a.lang, a.published >= date(2024, 4, 1)) for a in listed(corpus, sample)} == {
        ("fr", True)
    }
    assert corpus.count.text() == f"{len(corpus.model.ids)} of 40 articles"
    retype(analyst, filters.end, "1 March 2024")
    press(analyst, Key.Key_Return)
    assert corpus.problem.isVisible()
    assert "after its end" in corpus.problem.text()
    click(analyst, filters.clear_button)
    choose(analyst, filters.outlet, "El Faro de Sarvela (invented)")
    assert {article.lang for article in listed(corpus, sample)} == {"es"}
    choose(analyst, filters.flag, "Starred")
    assert corpus.empty.heading.text() == "No article matches"


def test_arabic_and_chinese_are_found_and_marked(analyst, corpus, sample, tmp_path):
    texts = {"ar": "غرقت الناقلةُ قرب الجزيرة.", "zh": "油轮在海峡漏油。"}
    records = [{"text": text, "lang": lang, "title": lang} for lang, text in texts.items()]
    sample.import_paths([json_lines(tmp_path / "more.jsonl", records)], topic="spill")
    assert tinted(corpus) == ["Halcyon Tern", "Sarvela"]
    search(analyst, corpus, "ناقله")
    assert (len(corpus.model.ids), tinted(corpus)) == (1, ["الناقلةُ"])
    search(analyst, corpus, "漏油")
    assert (len(corpus.model.ids), tinted(corpus)) == (1, ["漏油"])


def test_stars_and_exclusions_keep_the_place_and_undo(analyst, corpus, sample, qtmodeltester):
    click_row(analyst, corpus.table, 34)
    click_row(analyst, corpus.table, 36, stateKey=SHIFT)
    chosen, scrolled = corpus.selected_ids(), corpus.table.verticalScrollBar().value()
    press(analyst, Key.Key_S)
    assert [a.id for a in listed(corpus, sample) if a.starred] == chosen == corpus.selected_ids()
    assert corpus.table.verticalScrollBar().value() == scrolled > 0
    assert "Starred" in corpus.reader.details.text()
    qtmodeltester.check(corpus.model)

    choose(analyst, corpus.filters.flag, "Used by runs")
    click_row(analyst, corpus.table, 5)
    following = corpus.model.ids[6]
    press(analyst, Key.Key_X)
    assert (len(corpus.model.ids), corpus.selected_ids()) == (39, [following])
    press(analyst, Key.Key_A, CONTROL)
    press(analyst, Key.Key_X)
    assert (corpus.model.ids, sample.undo_name()) == ([], "exclude 39 articles")
    undo(analyst)
    assert len(corpus.model.ids) == 39


def test_an_article_is_corrected_and_a_refusal_keeps_the_typing(analyst, corpus, sample, qtbot):
    click_row(analyst, corpus.table, 0)
    before = corpus.reader.article
    press(analyst, Key.Key_F2)
    form = dialog(analyst)
    qtbot.keyClicks(form.text, "Zeppelins came. ")
    choose(analyst, form.lang, "German")
    retype(analyst, form.published, "3/4/2024")
    press(analyst, Key.Key_Return)
    assert "could be" in form.problem.text()
    press(analyst, Key.Key_Escape)
    assert "not saved" in form.problem.text()
    retype(analyst, form.published, "2024-12-24")
    press(analyst, Key.Key_Return)
    after = corpus.reader.article
    assert (after.id, after.lang, after.published) == (before.id, "de", date(2024, 12, 24))
    assert corpus.reader.text.toPlainText() == f"Zeppelins came. {before.text}"
    assert corpus.model.ids[-1] == corpus.current_id() == before.id
    undo(analyst)
    assert corpus.reader.article == before


def test_several_articles_get_one_date_and_keep_the_rest(analyst, corpus, sample):
    before = listed(corpus, sample)[:3]
    click_row(analyst, corpus.table, 0)
    click_row(analyst, corpus.table, 2, stateKey=SHIFT)
    click(analyst, corpus.buttons["correct"])
    retype(analyst, dialog(analyst).published, "2020-01-01")
    press(analyst, Key.Key_Return)
    after = [sample.article(article.id) for article in before]
    assert [(a.lang, a.outlet) for a in after] == [(a.lang, a.outlet) for a in before]
    assert {article.published for article in after} == {date(2020, 1, 1)}


def test_a_date_in_the_text_is_corrected_dismissed_and_restored(analyst, corpus, sample):
    article_id = corpus.current_id()
    tagged = sample.mentions(article_id)
    click_text(analyst, corpus.reader.text, "Monday")
    press(analyst, Key.Key_D)
    retype(analyst, dialog(analyst).date, "26 February")
    press(analyst, Key.Key_Return)
    assert corpus.reader.mention().value == "2024-02-26"
    press(analyst, Key.Key_D)
    click(analyst, dialog(analyst).no_date)
    assert sample.mentions(article_id) == tagged[1:]
    press(analyst, Key.Key_Right, SHIFT)
    press(analyst, Key.Key_D)
    click(analyst, dialog(analyst).restore)
    assert sample.mentions(article_id) == tagged


def test_articles_move_and_a_search_becomes_a_topic(analyst, corpus, sample, qtbot):
    def sizes():
        return {topic.name: topic.article_count for topic in analyst.window.desk.topics}

    click_row(analyst, corpus.table, 0)
    press(analyst, Key.Key_M)
    retype(analyst, dialog(analyst).topic.lineEdit(), "Wreck")
    press(analyst, Key.Key_Return)
    removed = corpus.current_id()
    press(analyst, Key.Key_Delete)
    assert sizes() == {"spill": 38, "Wreck": 1}
    choose(analyst, corpus.filters.scope, "In no topic")
    assert corpus.model.ids == [removed]
    click(analyst, corpus.filters.clear_button)

    search(analyst, corpus, "Brannet")
    click(analyst, corpus.make_topic_button)
    press(analyst, Key.Key_Return)
    assert (analyst.window.desk.topic.name, corpus.count.text()) == ("Brannet", "4 articles")
    assert sizes() == {"Brannet": 4, "spill": 38, "Wreck": 1}


def test_an_articles_original_is_saved(analyst, corpus, sample, tmp_path):
    page = write(tmp_path, {"spill/2020-01-01/port.txt": ENGLISH}) / "spill"
    sample.import_paths([page], topic="spill")
    search(analyst, corpus, '"closed on Monday because"')
    analyst.window.named_actions["save_original"].trigger()
    settle(analyst)
    analyst.answer_file_dialog(tmp_path / "saved.txt")
    settle(analyst)
    assert (tmp_path / "saved.txt").read_text() == ENGLISH


def test_the_reader_cites_a_selection_exactly_and_says_when_one_is_lost(analyst, corpus, sample):
    reader, article_id = corpus.reader, corpus.current_id()
    sample.correct_articles([article_id], Correction(text="😀😀 One.\nThe 😀 reef is near."))
    cited = Citation(article_id, 3, 7, "One.", "en")
    reader.show_citation(cited)
    assert reader.citation() == cited
    reader.text.setFocus()
    reader.text.moveCursor(QTextCursor.MoveOperation.End)
    press(analyst, Key.Key_Home, SHIFT)
    assert reader.citation() == Citation(article_id, 8, 27, "The 😀 reef is near.", "en")

    point = reader.text.cursorRect().center()
    QApplication.sendEvent(
        reader.text.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    )
    menu = QApplication.activePopupWidget()
    assert [a.objectName() for a in menu.actions()[:2]] == ["add_selection", "correct_mention"]
    menu.close()

    reader.show_citation(Citation(article_id, 90, 99, "Long gone", "en", lost=True))
    assert (reader.citation(), reader.text.lit_text()) == (None, "")
    assert reader.notice.isVisible()
