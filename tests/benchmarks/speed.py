"""Time the main job through the command line and the window, as an analyst meets it."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from tests.benchmarks.common import arguments, print_row, timed

OPEN_WINDOW = """
import os, sys
from tlsdesk.__main__ import main
from tlsdesk.gui import launch
check = launch.why_qt_cannot_start
def check_then_watch():
    reason = check()
    from tlsdesk.gui.shell import Shell
    Shell.paintEvent = lambda *_: os._exit(0)
    return reason
launch.why_qt_cannot_start = check_then_watch
main()
"""


def python(*words):
    return timed(
        subprocess.run, [sys.executable, *map(str, words)], capture_output=True, check=True
    )[1]


def command_line(data, folder):
    def once(name, *words):
        print_row(name, python("-m", "tlsdesk", *words))

    def repeated(name, *words):
        print_row(name, median(python(*words) for _ in range(5)))

    crisis, t17 = folder / "crisis.tlsdesk", folder / "t17.tlsdesk"
    print_row("whole command", "s")
    once("import ML-Crisis", "import", crisis, data / "ml-crisis")
    once("import it again", "import", crisis, data / "ml-crisis")
    once("import T17", "import", t17, data / "t17")
    run = ("-m", "tlsdesk", "run", crisis, "--topic", "libya", "--target", "es", "--dates", 30)
    repeated("30 dates of Libya, untranslated", *run, "--translator", "none")
    once("the same, with Apertium", *run[2:])
    once("export it as PDF", "export", crisis, "--out", folder / "a.pdf")
    once("search T17 by words", "articles", t17, "--search", "oil spill")
    once("search T17 by meaning", "articles", t17, "--meaning", "marea negra")
    once("brief Libya", "brief", crisis, "--topic", "libya", "--lang", "es")
    repeated("start to first paint", "-c", OPEN_WINDOW)
    repeated("start to first paint, with a project", "-c", OPEN_WINDOW, crisis)


def window(data, folder):
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from tlsdesk.gui.launch import SWITCH_INTERVAL_SECONDS
    from tlsdesk.gui.shell import Shell

    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    application = QApplication([])
    shell = Shell()
    shell.desk.open(folder / "window.tlsdesk", create=True)
    shell.show()
    application.processEvents()

    def job(name, start):
        ticks, loop = [time.perf_counter()], QEventLoop()

        def tick():
            ticks.append(time.perf_counter())
            if not shell.desk.jobs.titles():
                loop.quit()

        timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(tick)
        timer.start()
        start()
        loop.exec()
        print_row(name, ticks[-1] - ticks[0], max(b - a for a, b in pairwise(ticks)))

    print_row("in the window", "s", "longest freeze, s")
    job("import ML-Crisis", lambda: shell.desk.import_paths([data / "ml-crisis"]))
    shell.desk.refresh("libya")
    job("first run on Libya, with Apertium", shell.named_actions["run"].trigger)
    job("export it as PDF", lambda: shell.desk.export(shell.timeline.timeline, folder / "b.pdf"))
    job("brief it", shell.briefing.brief_button.click)
    job("compare 32 runs", shell.compare.run_button.click)
    job("learn", shell.desk.learn)
    shell.close()


def main():
    data = arguments(__doc__).parse_args().data
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        command_line(data, Path(folder))
        window(data, Path(folder))


if __name__ == "__main__":
    main()
