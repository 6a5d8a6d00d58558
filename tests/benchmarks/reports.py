"""How long a report of 200 entries takes in each format, by command line and in the window."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path

from tests.benchmarks.common import arguments, print_row, timed
from tlsdesk.domain.timeline.exports import FORMATS, Layout, ReportOptions
from tlsdesk.workspace import RunSettings, Workspace

_ENTRIES = 200
_REPEATS = 3


def cases():
    yield from (("pdf", layout) for layout in Layout)
    yield "docx", Layout.COMPACT
    yield from ((name, Layout.FULL) for name in FORMATS if name != "pdf")


def by_command(project, name, layout, path):
    command = [sys.executable, "-m", "tlsdesk", "export", project, "--out", path]
    return timed(subprocess.run, [*command, "--format", name, "--layout", layout], check=True)[1]


def watched(application, is_done):
    """The seconds until it is done, and the longest that the window went without a turn."""
    start = last = time.perf_counter()
    longest = 0.0
    while not is_done():
        time.sleep(0.001)
        application.processEvents()
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
    return last - start, longest


def in_window(project, folder):
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(folder)}
    from PySide6.QtWidgets import QApplication

    from tlsdesk.gui.app.window import MainWindow
    from tlsdesk.gui.dialogs.export.dialog import ExportDialog

    application = QApplication.instance() or QApplication([])
    window = MainWindow()
    window.show()
    desk = window.desk
    desk.open(project)

    def is_idle():
        return not desk.jobs.all()

    watched(application, is_idle)
    timeline, path = desk.workspace.timeline(desk.workspace.timelines()[0].id), folder / "w.pdf"
    desk.export_with(lambda workspace, _: workspace.export(timeline, path), path)
    print_row("PDF, with no preview before it", *watched(application, is_idle))
    dialog = ExportDialog(desk, timeline, timeline.entries)
    dialog.open()
    print_row("First preview", *watched(application, lambda: dialog.is_current))
    dialog.choices.texts["title"].setText("Another title")
    print_row("Preview after a change", *watched(application, lambda: dialog.is_current))
    dialog.export_to(path)
    print_row("PDF, after its preview", *watched(application, is_idle))
    window.close()


def long_report(project, layout, path):
    """In a process of its own, whose peak is then this report's. Its largest worker's is added."""
    with Workspace(project) as workspace:
        truth = workspace.timeline(max(header.id for header in workspace.timelines()))
        workspace.export(truth, path, ReportOptions(layout))
    both = [resource.getrusage(of) for of in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return sum(u.ru_utime + u.ru_stime for u in both), sum(u.ru_maxrss for u in both) // 1000


def long_reports(project, count, path):
    with Workspace(project) as workspace:
        lines = workspace.timeline(workspace.timelines()[0].id).entries
        new = [replace(e, text=f"{n} {e.text}") for n, e in zip(range(count), cycle(lines))]
        workspace.create_ground_truth(lines[0].lang, new=new)
    print_row(f"A PDF of {count:,} entries", "CPU, s", "Peak, MB")
    for layout in (Layout.COMPACT, Layout.FULL, Layout.LANGUAGES):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print_row(layout, *pool.submit(long_report, project, layout, path).result())


def main():
    parser = arguments(__doc__)
    parser.add_argument("--corpus", default="ml-crisis/*/libya", help="a pattern, within the data")
    parser.add_argument("--target", default="es")
    parser.add_argument("--long", type=int, metavar="N", help="only the memory of N entries")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        project = folder / "reports.tlsdesk"
        with Workspace(project, create=True) as workspace:
            print(workspace.import_paths(sorted(options.data.glob(options.corpus)), topic="topic"))
            timeline = workspace.draft(RunSettings(options.target, dates=_ENTRIES))
        if options.long:
            return long_reports(project, options.long, folder / "long.pdf")
        print(f"{len(timeline.entries)} entries\n")
        print_row("Format", "First command, s", "Command, s", "In Python, s", "kB")
        for name, layout in cases():
            path = folder / f"a{FORMATS[name].suffix}"
            first, *again = (by_command(project, name, layout, path) for _ in range(1 + _REPEATS))
            with Workspace(project) as workspace:
                titled = (
                    ReportOptions(layout, title=f"Report {n}", briefing=True, evidence=True)
                    for n in range(_REPEATS)
                )
                warm = [timed(workspace.export, timeline, path, each)[1] for each in titled]
            label = f"{name}, {layout}" if len(FORMATS[name].layouts) > 1 else name
            medians = map(statistics.median, (again, warm))
            print_row(label, first, *medians, round(path.stat().st_size / 1000))
        print()
        print_row("In the window", "s", "Longest pause, s")
        return in_window(project, folder)


if __name__ == "__main__":
    main()
