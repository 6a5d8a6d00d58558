"""Use every view of a window, and print each step's seconds and longest freeze as JSON."""

import json
import os
import sys
import time
import traceback
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from tlsdesk.gui.app.launch import SWITCH_INTERVAL_SECONDS
from tlsdesk.gui.app.window import MainWindow
from tlsdesk.gui.dialogs.imports.steps import import_paths
from tlsdesk.gui.jobs.garbage import GarbageCollector
from tlsdesk.gui.jobs.runner import Kind, Lane
from tlsdesk.workspace.web import CollectRequest


class Stopwatch:
    def __init__(self, desk):
        self._jobs = desk.jobs

    def idle(self, name):
        """For long enough that garbage is collected in full."""
        self.step(name, lambda: None, at_least=4)

    def step(self, name, start, *awaited, at_least=0):
        """The time is until no job of those titles, or none at all, is left.

        The freeze is the longest gap in a 5 ms timer, until all jobs have ended.
        """
        ticks, ended, loop = [time.perf_counter()], [], QEventLoop()

        def tick():
            ticks.append(time.perf_counter())
            titles = [job.title for job in self._jobs.all()]
            if not titles or (awaited and not {*awaited} & {*titles}):
                ended.append(ticks[-1])
            if not titles and ticks[-1] - ticks[0] >= at_least:
                loop.quit()

        timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(tick)
        timer.start()
        start()
        loop.exec()
        freeze = max(b - a for a, b in pairwise(ticks))
        if name:
            print(json.dumps([name, ended[0] - ticks[0], freeze]), flush=True)
        return freeze

    def cancelled(self, name, start, after_seconds):
        """The time is from the cancel. A job that ends before it is not reported."""
        asked = []

        def cancel():
            asked.append(time.perf_counter())
            self._jobs.cancel()

        timer = QTimer(singleShot=True, interval=int(1000 * after_seconds))
        timer.timeout.connect(cancel)
        timer.start()
        freeze = self.step(None, start)
        timer.stop()
        if asked:
            print(json.dumps([name, time.perf_counter() - asked[0], freeze]), flush=True)


def use(window, project, more, corpus, folder):
    desk, watch = window.desk, Stopwatch(window.desk)
    step, view, truth, articles = (
        watch.step,
        window.views["timeline"],
        window.views["truth"],
        window.views["corpus"],
    )
    do = {name: action.trigger for name, action in window.desk.actions.by_name.items()}

    def search(text, *, by_meaning=False):
        articles.search.setText(text)
        articles.by_meaning.setChecked(by_meaning)
        articles.filters.changed.emit()  # As the pause after typing does.

    def import_more():
        desk.start(
            "Importing",
            lambda workspace, progress: workspace.import_paths(
                [more], topic=whole, progress=progress
            ),
            lambda _: desk.read_again(),
            kind=Kind.IMPORT,
        )

    def collect():
        request = CollectRequest(urls=tuple((folder / "urls.txt").read_text().split()))
        desk.start(
            "Collecting",
            lambda workspace, progress: workspace.collect(request, whole, progress=progress),
            lambda _: desk.refresh(whole),
            Lane.COLLECTING,
        )

    def erase():
        desk.rework("Erasing", lambda w, progress: w.erase_articles([2], progress=progress), str)

    def dialog():
        return next(each for each in window.findChildren(QDialog) if each.isVisible())

    step("Open, until the languages are compared", lambda: desk.open(project))
    whole = desk.topic.name
    watch.idle("Stand idle")
    step(None, do["corpus"])
    step("Search by words", lambda: search("president said"))
    step("Search by meaning", lambda: search("marea negra", by_meaning=True))
    step(None, articles.clear)
    step("Filter by language", lambda: articles.filters.lang.setCurrentText("English"))
    step(None, articles.clear)
    header = articles.table.horizontalHeader()
    step(None, lambda: header.setSortIndicator(0, Qt.SortOrder.AscendingOrder))
    step("Sort by title", lambda: header.setSortIndicator(2, Qt.SortOrder.DescendingOrder))
    step("Star an article", do["star"], "Saving")
    step("Undo it", do["undo"], "Saving")
    step("Suggest and count keywords", do["keywords"])
    step("Open Names", do["names"])
    step(None, do["timeline"])
    view.run_bar.choose_target("en")
    view.run_bar.translator.setCurrentText("None")
    step("Draft, untranslated", do["run"], "Drafting")
    step("Accept an entry", do["accept"], "Saving")
    step("Undo that", do["undo"], "Saving")
    step("Find other sentences", do["swap"])
    step("Lay out by language", do["by_language"])
    pdf, draft = project.with_suffix(".pdf"), view.timeline
    step("Export a PDF report", lambda: desk.export_with(lambda w, _: w.export(draft, pdf), pdf))
    step("Find a ground truth's support", do["truth"])
    step("Find its missing days", lambda: truth.pane.tabs.setCurrentWidget(truth.missing))
    step("Score against it", do["score"])
    step(None, do["briefing"])
    step("Brief", window.views["briefing"].brief_button.click)
    step(None, do["compare"])
    step("Compare 8 methods", window.views["compare"].run_button.click)
    step("Learn", do["learn"], "Learning")
    step("Import 100 more, and see what is new", import_more, "Importing", "Finding what is new")
    step("Review what is new", do["news"])
    step("Accept a new event", dialog().accept_button.click, "Saving")
    dialog().reject()
    step("Find the stories", do["stories"])
    step("Make topics of them", dialog().accept, "Saving")
    step("Undo making them", do["undo"], "Saving")
    step(None, lambda: desk.refresh(whole))
    step("Open the manual", do["manual"])
    dialog().reject()
    step(None, do["timeline"])
    step(None, do["run"])
    step("Draft again", do["run"], "Drafting")
    step("Draft about a name", lambda: desk.question_asked.emit("Gaddafi"), "Drafting")
    step("Draft about a theme", lambda: desk.question_asked.emit("oil prices"), "Drafting")
    watch.idle("Stand idle again")
    view.run_bar.about.clear()
    view.run_bar.choose_target("es")
    view.run_bar.translator.setCurrentIndex(0)
    step("Draft, translated by what is installed", do["run"], "Drafting")
    step("Collect 91 pages", collect, "Collecting")
    step("Merge another copy", lambda: import_paths(desk, [folder / "copy.tlsdesk"]), "Importing")
    step("Erase an article", erase, "Erasing")
    watch.cancelled("Cancel a draft", do["run"], 0.2)
    step(None, do["compare"])
    watch.cancelled("Cancel a comparison", window.views["compare"].run_button.click, 0.5)
    watch.cancelled("Cancel an import", lambda: import_paths(desk, [corpus]), 10)


def fail(error):
    traceback.print_exception(error)
    os._exit(1)


def main():
    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    application = QApplication([])
    window = MainWindow()
    GarbageCollector(window.desk.jobs)
    window.desk.surprised.connect(fail)
    window.show()
    application.processEvents()
    use(window, *map(Path, sys.argv[1:]))
    window.close()


if __name__ == "__main__":
    main()
