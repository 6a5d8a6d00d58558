from datetime import date

from PySide6.QtCore import Qt

from tests.corpora import ENGLISH, FRENCH, all_articles, write
from tlsdesk.gui.dialogs.imports.day_order import DayOrderDialog
from tlsdesk.gui.dialogs.imports.originals import ask_to_save_original
from tlsdesk.gui.dialogs.imports.review import ReviewDialog
from tlsdesk.gui.dialogs.imports.steps import import_paths
from tlsdesk.gui.dialogs.imports.table_preview import PreviewDialog


def start(analyst, *paths):
    import_paths(analyst.window.desk, paths)
    analyst.settle()


def test_columns_are_corrected_and_the_order_of_days_is_asked(analyst, qtbot, tmp_path):
    table = f"Fecha;Verhaal\n01/04/2024;{ENGLISH}\n02/04/2024;{FRENCH}\n"
    files = {"port.csv": table, "2024-03-18/note.txt": "Ferries ran again on Friday."}
    start(analyst, write(tmp_path / "in", files))
    preview, workspace = analyst.dialog(PreviewDialog), analyst.window.desk.workspace
    assert (preview.boxes["published"].currentText(), workspace.article_ids()) == ("Fecha", [])
    assert "Choose the column" in preview.notice.text()
    qtbot.keyClicks(preview.boxes["text"], "V")
    qtbot.keyClicks(preview.topic, "Port")
    preview.accept()
    analyst.settle()
    analyst.click(analyst.dialog(DayOrderDialog).day_first)
    days = [str(article.published) for article in all_articles(workspace, "Port")]
    assert days == ["2024-03-18", "2024-04-01", "2024-04-02"]
    assert analyst.window.banner.text.text() == "3 articles added."


def test_each_file_can_have_its_own_order(analyst, tmp_path):
    files = {
        f"{name}.jsonl": f'{{"date": "01/04/2024", "text": "{name}"}}' for name in ("eur", "usa")
    }
    start(analyst, write(tmp_path / "in", files))
    dialog = analyst.dialog(DayOrderDialog)
    dialog.boxes[1].setCurrentText("Month first")
    analyst.click(dialog.day_first)
    months = {a.text: a.published.month for a in all_articles(analyst.window.desk.workspace)}
    assert months == {"eur": 4, "usa": 1}


def test_undated_and_failed_are_reviewed(analyst, qtbot, qtmodeltester, tmp_path):
    files = {"a.txt": ENGLISH, "b.txt": FRENCH, "<b>.txt": bytes(range(256)) * 9}
    start(analyst, write(tmp_path / "port", files))
    analyst.click(analyst.window.banner.go_on_button)
    dialog = analyst.dialog(ReviewDialog)
    undated, failed = map(dialog.tabs.widget, range(2))
    qtmodeltester.check(undated.table.model())
    assert failed.table.model().index(0, 1).data() == "not a text file"
    qtbot.keyClicks(undated.day, "18 March 2024")
    qtbot.keyClick(undated.day, Qt.Key.Key_Return)
    analyst.settle()
    assert analyst.window.desk.workspace.article(1).published == date(2024, 3, 18)
    assert (undated.table.model().index(0, 0).data(), undated.text.toPlainText()) == (
        "2024-03-18",
        FRENCH,
    )


def test_a_held_message_is_read_cleaned_and_let_in(analyst, qtbot, tmp_path):
    message = f"From: jo@here.example\nSubject: Fwd: Port\n\nTrust nobody.\n{ENGLISH}"
    start(analyst, write(tmp_path / "port", {"a.eml": message}))
    assert "1 held for review" in analyst.window.banner.text.text()
    analyst.click(analyst.window.banner.go_on_button)
    held = analyst.dialog(ReviewDialog).tabs.widget(0)
    assert held.table.model().index(0, 0).data() == "Held"
    qtbot.keyClick(held.text, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClick(held.text, Qt.Key.Key_Delete)
    analyst.click(held.let_in)
    article = analyst.window.desk.workspace.article(1)
    assert (article.text, article.excluded) == (ENGLISH, False)
    assert held.table.model().index(0, 0).data() == "Let in"


def test_a_proposed_date_is_accepted_by_a_key_or_a_click(analyst, qtbot, tmp_path):
    files = {f"{day}.txt": f"Port shut\nUpdated: {day} May 2021\n{ENGLISH}" for day in (3, 4, 5)}
    start(analyst, write(tmp_path / "port", {"1.txt": FRENCH, **files}))
    analyst.click(analyst.window.banner.go_on_button)
    dialog = analyst.dialog(ReviewDialog)
    undated = dialog.tabs.widget(0)

    def days():
        analyst.settle()
        return [undated.table.model().index(line, 0).data() for line in range(4)]

    assert days() == [*(f"Perhaps 2021-05-0{day}" for day in (3, 4, 5)), "Undated"]
    dialog.activateWindow()
    undated.table.setFocus()
    qtbot.waitUntil(undated.table.hasFocus)
    qtbot.keyClick(undated.table, Qt.Key.Key_Return)
    undated.day.setFocus()
    qtbot.keyClicks(undated.day, "2021-06-01\r")
    assert days() == ["2021-05-03", "2021-06-01", "Perhaps 2021-05-05", "Undated"]
    undated.table.selectAll()
    analyst.click(undated.accept_button)
    assert days() == ["2021-05-03", "2021-06-01", "2021-05-05", "Undated"]
    assert not undated.accept_button.isEnabled()


def test_a_loose_file_joins_the_open_topic_and_its_original_comes_back(analyst, tmp_path):
    saved = FRENCH.encode("utf-16")
    write(tmp_path, {"port/a.txt": ENGLISH, "Downloads/b.txt": saved})
    start(analyst, tmp_path / "port")
    start(analyst, tmp_path / "Downloads/b.txt")
    assert [(t.name, t.article_count) for t in analyst.window.desk.topics] == [("port", 2)]
    ask_to_save_original(analyst.window, analyst.window.desk, 2)
    analyst.settle()
    analyst.answer_file_dialog(tmp_path / "back.txt")
    assert (tmp_path / "back.txt").read_bytes() == saved
