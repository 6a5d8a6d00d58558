import math
import multiprocessing
import subprocess
import sys
from collections import Counter
from itertools import combinations, starmap

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QLabel

from tests.corpora import ENGLISH, json_lines, many_articles, sample_as_folders, write
from tests.export.test_export import pdf_text
from tlsdesk.domain.colours import colour_of_language
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.system_libraries import explain_missing_library
from tlsdesk.gui.views.registry import VIEWS
from tlsdesk.system.resources import RESOURCES, read_toml
from tlsdesk.workspace import Workspace


def test_from_dropped_folders_to_a_pdf(analyst, qtbot, qtmodeltester, tmp_path):
    window, view = analyst.window, analyst.window.views["timeline"]
    folders = sample_as_folders(tmp_path / "in")
    analyst.drop(*(folders / lang / "spill" for lang in ("es", "fr", "it")))
    analyst.settle()
    assert window.banner.text.text() == "26 articles added."
    qtmodeltester.check(window.views["corpus"].model)

    analyst.click(window.rail.buttons["timeline"])
    qtbot.keyClicks(view.run_bar.target, "Italian")
    analyst.click(view.run_bar.run_button)
    assert view.timeline.lang == "it"
    qtmodeltester.check(view.list.entries)

    analyst.click_row(view.list, 3)
    assert view.pane.source.reader.text.lit_text() == view.timeline.entries[3].citations[0].quote
    assert view.pane.source.reason.text().startswith("The sentence")

    analyst.click(view.export_button)
    analyst.dialog(QDialog).accept()
    analyst.answer_file_dialog(tmp_path / "report")
    assert "Fonti [1]" in pdf_text(tmp_path / "report.pdf")


def test_the_sample_takes_one_click_and_is_there_next_time(analyst):
    window = analyst.window
    analyst.click(window.welcome.sample_button)
    assert window.desk.topic.articles_by_language.keys() == {"en", "es", "fr", "it"}
    assert window.views["timeline"].list.isVisible()
    draft = window.views["timeline"].timeline
    assert (draft.kind, window.views["timeline"].chooser.count()) == ("draft", 2)
    assert not draft.name
    assert any(found.versions for found in window.desk.workspace.reporting(draft).values())
    analyst.use("sample")
    assert window.views["timeline"].timeline == draft


def test_search_sort_and_read(analyst, qtbot, tmp_path):
    corpus = analyst.window.views["corpus"]
    analyst.drop(sample_as_folders(tmp_path / "in"))
    analyst.settle()
    qtbot.keyClicks(corpus.search, "brannet")
    qtbot.waitUntil(lambda: corpus.count.text() == "4 of 40 articles")
    corpus.table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    analyst.settle()
    analyst.click_row(corpus.table, 0)
    assert str(corpus.reader.article.published) == "2024-05-28"
    qtbot.keyClicks(corpus.search, "zzz")
    qtbot.waitUntil(corpus.empty.isVisible)
    assert corpus.empty.heading.text() == "No article matches"


def test_markup_stays_text_and_an_emoji_does_not_shift_the_light(analyst, tmp_path):
    window, markup = analyst.window, "<img src=x><b>bold</b>"
    record = {"title": markup, "text": f"😀😀 {markup}\n{ENGLISH}", "published": "2024-03-18"}
    analyst.drop(json_lines(tmp_path / "a.jsonl", [record]))
    analyst.settle()
    analyst.use("run")
    reader = window.views["timeline"].pane.source.reader
    assert (reader.text.toPlainText(), reader.text.lit_text()) == (record["text"], ENGLISH)
    showing = [label for label in window.findChildren(QLabel) if markup in label.text()]
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}


def test_a_bad_option_is_explained_beside_its_field(analyst, qtbot):
    bar = analyst.window.views["timeline"].run_bar
    analyst.click(analyst.window.welcome.sample_button)
    analyst.click(bar.options_button)
    qtbot.keyClicks(bar.start, "01/04/2024")
    analyst.click(bar.run_button)
    assert "could be" in bar.problem.text()
    assert analyst.window.views["timeline"].chooser.count() == 2


def test_bad_files_are_reported(analyst, tmp_path):
    analyst.drop(write(tmp_path / "in", {"a.txt": ENGLISH, "b.jsonl": "nonsense"}))
    analyst.settle()
    assert "1 failed" in analyst.window.banner.text.text()
    assert analyst.window.banner.go_on_button.text() == "Review…"
    analyst.drop(write(tmp_path, {"x.tlsdesk": "notes"}) / "x.tlsdesk")
    assert "not a tlsdesk project" in analyst.window.banner.text.text()
    assert analyst.window.desk.topic.article_count == 1


@pytest.mark.parametrize("how", ["cancel", "close"])
def test_stopping_in_the_middle_of_a_job_is_clean(analyst, qtbot, tmp_path, how):
    window, jobs = analyst.window, analyst.window.desk.jobs
    path = many_articles(tmp_path / "many.jsonl", 3000)
    with qtbot.waitSignal(jobs.progressed, timeout=60_000, check_params_cb=lambda s, done, t: done):
        analyst.drop(path)
    project = window.desk.workspace.path
    if how == "cancel":
        qtbot.waitUntil(window.status.cancel_button.isVisible)
        analyst.click(window.status.cancel_button)
        assert "cancelled" in window.banner.text.text()
    window.close()
    assert not multiprocessing.active_children()
    assert list(project.parent.iterdir()) == [project]
    with Workspace(project) as workspace:
        assert 0 < len(workspace.article_ids()) < 3000


def test_each_action_is_in_one_menu_and_no_two_that_work_share_a_key(analyst):
    analyst.click(analyst.window.welcome.sample_button)
    actions = analyst.window.desk.actions.by_name.values()
    listed = [each for menu in analyst.window.menuBar().actions() for each in menu.menu().actions()]
    assert Counter(each for each in listed if not each.isSeparator()) == Counter(actions)
    for view in VIEWS:
        analyst.use(view)
        keys = [key.toString() for each in actions if each.isEnabled() for key in each.shortcuts()]
        assert len(keys) == len(set(keys)), view
        assert analyst.window.desk.actions["accept"].isEnabled() == (view in ("timeline", "truth"))


def test_the_dark_theme_can_be_chosen(analyst):
    analyst.use("dark")
    assert analyst.window.grab().toImage().pixelColor(5, 200) == theme.colour("window")
    assert theme.colour("window").lightness() < 60


@pytest.mark.parametrize("name", ["light", "dark"])
def test_text_has_enough_contrast(name):
    def luminance(colour):
        channels = QColor(colour).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    colours = read_toml(RESOURCES / "themes" / f"{name}.toml")
    inks = [*(colours[ink] for ink in ("text", "muted", "accent", "error")), *colours["languages"]]
    pairs = [(ink, colours[paper]) for ink in inks for paper in ("window", "surface", "selection")]
    pairs += [(colours["text"], colours[p]) for p in ("highlight", "notice", "error_surface")]
    for pair in [*pairs, (colours["on_accent"], colours["accent"])]:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair
    main = ("en", "es", "fr", "it", "de", "pt", "ar", "zh", "ru", "cs")
    used = [QColor(colour_of_language(lang, colours["languages"])).getRgb() for lang in main]
    assert min(starmap(math.dist, combinations(used, 2))) > 40


def test_the_window_opens_without_the_heavy_libraries():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; application = QApplication([]);"
        "import tlsdesk.__main__; from tlsdesk.gui.app.window import MainWindow;"
        "MainWindow().show(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "tlsdesk.gui.app.window" in loaded
    assert not {"torch", "ctranslate2", "scipy", "networkx", "typst"} & set(loaded)


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
        ("libEGL.so.1", "libegl1"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libglib-2.0.so.0", "libglib2.0-0"),
    ],
)
def test_a_missing_library_names_its_package(library, package):
    error = f"{library}: cannot open shared object file: No such file or directory"
    assert explain_missing_library(error).endswith(f"sudo apt install {package}")
