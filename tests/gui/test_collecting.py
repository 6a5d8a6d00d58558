from datetime import date, timedelta

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.ingest.web.stand_ins import Reply, Story, moved, page, web
from tlsdesk.gui.dialogs.collection.dialog import CollectDialog
from tlsdesk.gui.dialogs.collection.log import LogDialog
from tlsdesk.system.offline import is_offline

__all__ = ["web"]


def opened(analyst, action, kind):
    analyst.use(action)
    return analyst.dialog(kind)


def ask_for_pages(analyst, text):
    dialog = opened(analyst, "collect", CollectDialog)
    dialog.topic.setEditText("Spill")
    analyst.click(dialog.sources, pos=dialog.sources.tabRect(3).center())
    dialog.urls.setPlainText(text)
    analyst.qtbot.waitUntil(lambda: bool(dialog.preview.rows))
    return dialog


def test_from_no_project_to_articles_and_their_log(analyst, web):
    window, qtbot = analyst.window, analyst.qtbot
    paper = web.site({"/a": page("A"), "/b": Reply(status=403)})
    web.news.stories = [Story(name, date(2024, 4, 2), f"{paper.url}/{name}") for name in "ab"]
    dialog = opened(analyst, "collect", CollectDialog)
    assert not dialog.collect_button.isEnabled()
    qtbot.keyClicks(dialog.topic, "Spill/2024")
    qtbot.keyClicks(dialog.search.rows[0].keywords, "oil spill")
    analyst.click(dialog.search.add_button)
    qtbot.keyClicks(dialog.search.rows[1].keywords, "vertido, -receta")
    dialog.search.first.setText("1 April 2024")
    dialog.search.last.setText("2024-04-07")
    dialog.search.budget.setValue(10)
    qtbot.waitUntil(dialog.collect_button.isEnabled)
    assert dialog.preview.rows == [
        ("English", "2024-04-01", "2024-04-07", '"oil spill"'),
        ("Spanish", "2024-04-01", "2024-04-07", "vertido -receta"),
    ]
    assert (web.news.requests, window.desk.is_open) == ([], False)

    qtbot.keyClick(dialog.search.first, Qt.Key.Key_Return)
    assert window.status.network.text() == "Using the network"
    analyst.settle()
    assert window.banner.text.text().startswith("1 article added, 1 blocked.")
    assert (window.desk.topic.name, window.desk.topic.article_count) == ("Spill/2024", 2)
    log = opened(analyst, "collection_log", LogDialog)
    assert [cells[0] for cells in log.table.rows] == ["Blocked", "Added", "No news", "Listed"]
    qtbot.keyClicks(log.outcome, "B")
    analyst.click(log.copy_button)
    assert QApplication.clipboard().text() == f"{paper.url}/b"


def test_from_googles_consent_page_to_gdelt_the_archive_and_a_repeat(analyst, web):
    window, today = analyst.window, date.today()
    paper = web.site({"/new": page("New")})
    web.news.stories = web.gdelt.stories = [Story("A", today - timedelta(2), f"{paper.url}/a")]
    web.news.routes = dict.fromkeys(("search", "resolve"), moved("https://consent.news.invalid/"))
    web.archive.copies[f"{paper.url}/a"] = [page("Whole A")]
    dialog = opened(analyst, "collect", CollectDialog)
    dialog.topic.setEditText("Spill")
    dialog.search.rows[0].keywords.setText("spill")
    dialog.accept()
    analyst.settle()
    assert "Google asks for consent" in window.banner.text.text()
    analyst.click(window.banner.go_on_button)
    dialog = analyst.dialog(CollectDialog)
    assert ("to GDELT" in dialog.summary.text(), web.gdelt.requests) == (True, [])
    analyst.click(dialog.collect_button)
    log = opened(analyst, "collection_log", LogDialog)
    assert (log.wayback_button.text()[:19], web.archive.requests) == ("Look up 1 dead link", [])
    analyst.click(log.wayback_button)
    assert window.banner.text.text() == "1 article added."
    log.reject()
    web.gdelt.stories = [Story("New", today, f"{paper.url}/new")]
    dialog = opened(analyst, "repeat", CollectDialog)
    assert dialog.preview.rows == [("English", str(today), str(today), "spill")]
    analyst.click(dialog.collect_button)
    assert window.banner.text.text().startswith("1 article added")


def test_a_cancelled_collection_is_offered_again_when_the_project_opens(analyst, web):
    window, site = analyst.window, web.site()
    site.routes["/a"] = [site.stall, page("A", "2024-04-02")]
    dialog = ask_for_pages(analyst, f"to read\n{site.url}/a")
    assert dialog.problem.text() == "Skipping 1 line: 'to read' holds no address."
    dialog.collect_button.click()
    analyst.qtbot.waitUntil(lambda: "/a" in site.paths, timeout=60_000)
    analyst.use("cancel")
    assert "was cancelled" in window.banner.text.text()
    window.desk.open(window.desk.workspace.path)
    assert "Spill is unfinished" in window.banner.text.text()
    analyst.click(window.banner.go_on_button)
    assert window.desk.topic.article_count == 1


def test_the_offline_switch_lasts_and_lets_nothing_be_sent(analyst, web):
    analyst.use("offline")
    assert (is_offline(), analyst.window.status.network.text()) == (True, "Offline")
    analyst = type(analyst)(analyst.qtbot)
    assert analyst.window.desk.actions["offline"].isChecked()
    dialog = ask_for_pages(analyst, web.news.url)
    analyst.qtbot.keyClick(dialog.topic, Qt.Key.Key_Return)
    assert "offline switch" in dialog.problem.text()
    assert (dialog.isVisible(), analyst.window.desk.is_open) == (True, False)
    dialog.reject()
    analyst.use("offline")
    assert not is_offline()
