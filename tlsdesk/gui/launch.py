"""Start the application."""

import signal
import sys
from pathlib import Path

from tlsdesk.gui.system_libraries import why_qt_cannot_start

# Painting takes the interpreter lock many times a frame; a job must hand it back promptly.
SWITCH_INTERVAL_SECONDS = 0.0005


def open_window(project: Path | None) -> int:
    if reason := why_qt_cannot_start():
        print(f"tlsdesk: {reason}", file=sys.stderr)
        return 1
    from PySide6.QtWidgets import QApplication

    from tlsdesk.gui import preferences, theme
    from tlsdesk.gui.shell import Shell

    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C.
    application = QApplication(["tlsdesk"])
    application.setDesktopFileName("tlsdesk")
    application.setFont(theme.font(preferences.text_size() / 100))
    window = Shell()
    sys.excepthook = lambda kind, error, trace: window.desk.report_failure(error)
    if project := project or preferences.project_to_reopen():
        window.desk.open(project)
    window.show()
    return application.exec()
