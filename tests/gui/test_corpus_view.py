from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from tests.corpora import ENGLISH, json_lines, write
from tlsdesk.workspace import Citation, Correction
from tlsdesk.workspace.projects import SAMPLE_FOLDER


@pytest.fixture
def corpus(analyst, sample):
    analyst.window.desk.open(sample.path)
    analyst.click(analyst.window.rail.buttons["corpus"])
    return analyst.window.views["corpus"]


def listed(corpus, sample):
    return [sample.article(article_id) for article_id in corpus.model.ids]


def search(analyst, corpus, text):
    shown = corpus.model.ids
    corpus.search.setText(text)  # Qt's test keys cannot type Arabic or Chinese.
    analyst.qtbot.waitUntil(lambda: corpus.model.ids != shown)
    analyst.settle()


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
    analyst.click(text.viewport(), pos=text.cursorRect(cursor).center())


def test_an_import_lists_only_what_it_was_the_first_to_bring(analyst, corpus, sample, tmp_path):
    later = json_lines(tmp_path / "later.jsonl", [{"text": ENGLISH}])
    sample.import_paths([later, SAMPLE_FOLDER], topic="spill")
    analyst.window.desk.refresh()
    box = corpus.filters.brought_by
    analyst.choose(box, box.itemText(1))
    assert [article.text for article in listed(corpus, sample)] == [ENGLISH]
    analyst.choose(box, box.itemText(2))
    assert corpus.count.text() == "40 of 41 articles"


def test_filters_narrow_the_list_and_a_bad_period_is_explained(analyst, corpus, sample):
    filters = corpus.filters
    analyst.choose(filters.lang, "French")
    analyst.retype(filters.start, "2024-04-01")
    analyst.settle()
    assert {(a.lang, a.published >= date(2024, 4, 1)) for a in listed(corpus, sample)} == {
        ("fr", True)
    }
    assert corpus.count.text() == f"{len(corpus.model.ids)} of 40 articles"
    analyst.retype(filters.end, "1 March 2024")
    analyst.press("Return")
    assert corpus.problem.isVisible()
    assert "after its end" in corpus.problem.text()
    analyst.click(filters.clear_button)
    analyst.choose(filters.outlet, "El Faro de Sarvela (invented)")
    assert {article.lang for article in listed(corpus, sample)} == {"es"}
    analyst.choose(filters.flag, "Starred")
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
    analyst.click_row(corpus.table, 34)
    analyst.click_row(corpus.table, 36, stateKey=Qt.KeyboardModifier.ShiftModifier)
    chosen, scrolled = corpus.table.selected_ids(), corpus.table.verticalScrollBar().value()
    analyst.press("S")
    assert (
        [a.id for a in listed(corpus, sample) if a.starred] == chosen == corpus.table.selected_ids()
    )
    assert corpus.table.verticalScrollBar().value() == scrolled > 0
    assert "Starred" in corpus.reader.details.text()
    qtmodeltester.check(corpus.model)

    analyst.choose(corpus.filters.flag, "Used by runs")
    analyst.click_row(corpus.table, 5)
    following = corpus.model.ids[6]
    analyst.press("X")
    assert (len(corpus.model.ids), corpus.table.selected_ids()) == (39, [following])
    analyst.press("Ctrl+A")
    analyst.press("X")
    assert (corpus.model.ids, sample.undo_name()) == ([], "exclude 39 articles")
    analyst.press("Ctrl+Z")
    assert len(corpus.model.ids) == 39


def test_an_article_is_corrected_and_a_refusal_keeps_the_typing(analyst, corpus, sample, qtbot):
    analyst.click_row(corpus.table, 0)
    before = corpus.reader.article
    analyst.press("F2")
    form = analyst.dialog()
    qtbot.keyClicks(form.text, "Zeppelins came. ")
    analyst.choose(form.lang, "German")
    analyst.retype(form.published, "3/4/2024")
    analyst.press("Return")
    assert "could be" in form.problem.text()
    analyst.press("Esc")
    assert "not saved" in form.problem.text()
    analyst.retype(form.published, "2024-12-24")
    analyst.press("Return")
    after = corpus.reader.article
    assert (after.id, after.lang, after.published) == (before.id, "de", date(2024, 12, 24))
    assert corpus.reader.text.toPlainText() == f"Zeppelins came. {before.text}"
    assert corpus.model.ids[-1] == corpus.table.current_id() == before.id
    analyst.press("Ctrl+Z")
    assert corpus.reader.article == before


def test_several_articles_get_one_date_and_keep_the_rest(analyst, corpus, sample):
    before = listed(corpus, sample)[:3]
    analyst.click_row(corpus.table, 0)
    analyst.click_row(corpus.table, 2, stateKey=Qt.KeyboardModifier.ShiftModifier)
    analyst.click(corpus.buttons["correct"])
    analyst.retype(analyst.dialog().published, "2020-01-01")
    analyst.press("Return")
    after = [sample.article(article.id) for article in before]
    assert [(a.lang, a.outlet) for a in after] == [(a.lang, a.outlet) for a in before]
    assert {article.published for article in after} == {date(2020, 1, 1)}


def test_a_date_in_the_text_is_corrected_dismissed_and_restored(analyst, corpus, sample):
    article_id = corpus.table.current_id()
    tagged = sample.mentions(article_id)
    click_text(analyst, corpus.reader.text, "Monday")
    analyst.press("D")
    analyst.retype(analyst.dialog().date, "26 February")
    analyst.press("Return")
    assert corpus.reader.mention().value == "2024-02-26"
    analyst.press("D")
    analyst.click(analyst.dialog().no_date)
    assert sample.mentions(article_id) == tagged[1:]
    analyst.press("Shift+Right")
    analyst.press("D")
    analyst.click(analyst.dialog().restore)
    assert sample.mentions(article_id) == tagged


def test_articles_move_and_a_search_becomes_a_topic(analyst, corpus, sample, qtbot):
    def sizes():
        return {topic.name: topic.article_count for topic in analyst.window.desk.topics}

    analyst.click_row(corpus.table, 0)
    analyst.press("M")
    analyst.retype(analyst.dialog().topic.lineEdit(), "Wreck")
    analyst.press("Return")
    removed = corpus.table.current_id()
    analyst.press("Del")
    assert sizes() == {"spill": 38, "Wreck": 1}
    analyst.choose(corpus.filters.scope, "In no topic")
    assert corpus.model.ids == [removed]
    analyst.click(corpus.filters.clear_button)

    search(analyst, corpus, "Brannet")
    analyst.click(corpus.make_topic_button)
    analyst.press("Return")
    assert (analyst.window.desk.topic.name, corpus.count.text()) == ("Brannet", "4 articles")
    assert sizes() == {"Brannet": 4, "spill": 38, "Wreck": 1}


def test_an_articles_original_is_saved(analyst, corpus, sample, tmp_path):
    page = write(tmp_path, {"spill/2020-01-01/port.txt": ENGLISH}) / "spill"
    sample.import_paths([page], topic="spill")
    search(analyst, corpus, '"closed on Monday because"')
    analyst.use("save_original")
    analyst.answer_file_dialog(tmp_path / "saved.txt")
    assert (tmp_path / "saved.txt").read_text() == ENGLISH


def test_the_reader_cites_a_selection_exactly_and_says_when_one_is_lost(analyst, corpus, sample):
    reader, article_id = corpus.reader, corpus.table.current_id()
    sample.correct_articles([article_id], Correction(text="😀😀 One.\nThe 😀 reef is near."))
    cited = Citation(article_id, 3, 7, "One.", "en")
    reader.show_citation(cited)
    assert reader.citation() == cited
    reader.text.setFocus()
    reader.text.moveCursor(QTextCursor.MoveOperation.End)
    analyst.press("Shift+Home")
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
