"""`tlsdesk`: a command if one is named, and otherwise the window."""

import atexit
import gc
import os
import sys

from tlsdesk.system.processes import collect_garbage_seldom


def main() -> int:
    # Our matrices are small, and on a busy machine its threads wait for each other for seconds.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_garbage_seldom()
    from tlsdesk.cli.main import run_command, window_request

    arguments = sys.argv[1:]
    request = window_request(arguments)
    if request is None:
        atexit.register(gc.freeze)  # A last collection would take a tenth of a draft's time.
        return run_command(arguments)
    from tlsdesk.gui.app.launch import open_window
    from tlsdesk.gui.app.system_libraries import add_bundled_fonts

    add_bundled_fonts()
    return open_window(request.project)


if __name__ == "__main__":
    sys.exit(main())
