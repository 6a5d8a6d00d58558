"""Time every feature through the command line and the window, at several sizes of project."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.collecting import serve
from tests.benchmarks.common import arguments, print_row
from tests.benchmarks.large_corpus import write_corpus
from tlsdesk.domain.timeline.methods import SUMMARIZERS

OPEN_WINDOW = """
import os, sys
from tlsdesk.__main__ import main
from tlsdesk.gui.app import launch
check = launch.why_qt_cannot_start
def check_then_watch():
    reason = check()
    from tlsdesk.gui.app.window import MainWindow
    def painted(shell, _):
        if len(sys.argv) == 1 or shell.desk.topic:
            os._exit(0)
    MainWindow.paintEvent = painted
    return reason
launch.why_qt_cannot_start = check_then_watch
main()
"""


def python(*words, output=subprocess.DEVNULL):
    """Its seconds, and the most megabytes that it and its workers held together."""
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen([sys.executable, *map(str, words)], stdout=output)
    while True:
        try:
            process.wait(0.05)
            break
        except subprocess.TimeoutExpired:
            try:
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            except psutil.NoSuchProcess:
                continue
    seconds = time.perf_counter() - start
    if process.returncode:
        raise SystemExit(f"{words} failed")
    return seconds, peak // 10**6


def commands(project, corpus, more, truth, folder):
    run = ("run", project, "--target", "en", "--translator", "none")
    yield "Import", ("import", project, corpus, "--topic", "all")
    yield "Find the stories", ("stories", project)
    yield "Search by words", ("articles", project, "--search", "oil spill")
    yield "Search by meaning", ("articles", project, "--meaning", "marea negra")
    yield "Draft, untranslated", run
    yield "Import 100 more", ("import", project, more, "--topic", "all")
    yield "Say what is new", ("news", project)
    yield "Export a PDF report", ("export", project, "--out", folder / "a.pdf")
    yield "Brief", ("brief", project, "--lang", "en")
    yield "Suggest keywords", ("keywords", project, "--lang", "en", "--suggest")
    yield "Import a ground truth", ("truth", "import", project, truth, "--lang", "en")
    yield "Compare", ("compare", project)
    yield "Learn", ("learn", project)
    yield "Back up", ("backup", project, "--out", folder / "copy.tlsdesk")
    # The rest is done to the copy, so that the window starts with one draft and no list of names.
    copy = folder / "copy.tlsdesk"
    run = ("run", copy, *run[2:])
    yield "List the names", ("names", copy, "--limit", 20)
    yield "Draft again", run
    yield "Draft about a name", (*run, "--about", "Gaddafi")
    yield "Draft about a theme", (*run, "--about", "oil prices")
    yield "Draft, translated by what is installed", ("run", copy, "--target", "es")
    yield "Collect 91 pages", ("collect", copy, "--topic", "all", "--urls", folder / "urls.txt")
    yield "Make topics of the stories", ("stories", copy, "--make-topics")
    yield "Erase an article", ("erase", copy, 1, "--yes")
    yield "Merge another copy", ("import", copy, project)


def measure(data, size, folder):
    project, window = folder / "large.tlsdesk", folder / "window.json"
    corpus = write_corpus(data, folder / "corpus.jsonl", size)
    more, yet_more = (write_corpus(data, folder / f"{n}.jsonl", 100, n) for n in (1, 2))
    truth = data / "ml-crisis" / "en" / "reference" / "libya.txt"
    (folder / "urls.txt").write_text("\n".join(serve(data, 38, 91)))
    found = {}
    for name, words in commands(project, corpus, more, truth, folder):
        seconds, megabytes = python("-m", "tlsdesk", *words)
        found["Command", name] = f"{seconds:.2f} s, {megabytes:,} MB"
    opening = median(python("-c", OPEN_WINDOW, project)[0] for _ in range(3))
    found["Window", "Open, to the first paint"] = f"{opening:.2f} s"
    with window.open("w") as output:
        steps = ("-m", "tests.benchmarks.window_steps", project, yet_more, corpus, folder)
        found["Window", "Peak memory"] = f"{python(*steps, output=output)[1]:,} MB"
    for name, seconds, freeze in map(json.loads, window.read_text().splitlines()):
        found["Window", name] = f"{seconds:.2f} s ({freeze:.2f})"
    return found


def real_corpus(data, folder):
    project = folder / "crisis.tlsdesk"
    run = ("run", project, "--topic", "libya", "--target", "es", "--dates", 30)
    for name, words in {
        "Import ML-Crisis": ("import", project, data / "ml-crisis"),
        "Import it again": ("import", project, data / "ml-crisis"),
        "30 dates of Libya, untranslated": (*run, "--translator", "none"),
        "The same, with Apertium": run,
    }.items():
        print_row(name, python("-m", "tlsdesk", *words)[0])


def crowded_day(data, folder):
    """Each article offers its day five sentences."""
    for size in (2500, 10_000):
        project = folder / f"day-{size}.tlsdesk"
        corpus = write_corpus(data, folder / "day.jsonl", size, published="2011-03-19")
        python("-m", "tlsdesk", "import", project, corpus)
        run = ("run", project, "--target", "en", "--translator", "none", "--dates", 1)
        day = ("--from", "2011-03-19", "--to", "2011-03-19", "--sentences", 3)
        costs = [python("-m", "tlsdesk", *run, *day, "--summarizer", name) for name in SUMMARIZERS]
        print_row(f"{5 * size:,} candidates: most s and MB", *map(max, zip(*costs, strict=True)))


def main():
    parser = arguments(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10_000, 100_000])
    options = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As `main` sets it, which the window's steps skip.
    with tempfile.TemporaryDirectory() as folder:
        real_corpus(options.data, Path(folder))
        crowded_day(options.data, Path(folder))
    columns = []
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["XDG_CONFIG_HOME"] = folder
            columns.append(measure(options.data, size, Path(folder)))
    print_row("Where", "Job", *(f"{size:,}" for size in options.sizes))
    for key in columns[-1]:
        print_row(*key, *(column.get(key, "") for column in columns))


if __name__ == "__main__":
    main()
