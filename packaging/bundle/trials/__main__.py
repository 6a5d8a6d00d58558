"""The proof, run by the bundle's own Python. Each trial returns a line about what it saw."""

import sys
import traceback

import commands
import isolation
import window
from bench import OUT

_ON_LINUX = (isolation.foreign_settings, window.desktop_entry, window.first_paint)
TRIALS = (
    isolation.sealed if sys.argv[1] == "sealed" else isolation.unsealed,
    *(_ON_LINUX if sys.platform == "linux" else ()),
    window.sample,
    window.other_scripts,
    commands.every_import,
    commands.bundled_models,
    commands.every_summarizer,
    commands.translation,
    commands.every_export,
    commands.worker_processes,
    commands.saved_page,
    commands.encoder_folder,
)


def main() -> bool:
    has_failed = False
    for trial in TRIALS:
        try:
            line = f"  ok      {trial()}"
        except Exception:
            line, has_failed = f"  FAILED  {trial.__name__}\n{traceback.format_exc()}", True
        print(line)
        with (OUT / "report.txt").open("a", encoding="utf-8") as report:
            print(line, file=report)
    return has_failed


sys.exit(main())
