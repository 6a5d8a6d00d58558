"""Start the application."""

import sys
from pathlib import Path

from tlsdesk.gui.app.system_libraries import why_qt_cannot_start

# Painting takes the interpreter lock many times a frame; a job must hand it back promptly.
SWITCH_INTERVAL_SECONDS = 0.0005


def open_window(project: Path | None) -> int:
    if reason := why_qt_cannot_start():
        print(f"tlsdesk: {reason}", file=sys.stderr)
        return 1
    from PySide6.QtWidgets import QApplication

    from tlsdesk.gui.app import preferences, theme
    from tlsdesk.gui.app.shutdown import close_on_signals
    from tlsdesk.gui.app.window import MainWindow
    from tlsdesk.gui.jobs.garbage import GarbageCollector

    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    application = QApplication(["tlsdesk"])
    application.setDesktopFileName("tlsdesk")
    application.setFont(theme.font(preferences.text_size() / 100))
    window = MainWindow()
    GarbageCollector(window.desk.jobs)
    with window.failures.catching_all(), close_on_signals(window):
        window.show()
        if project := project or preferences.project_to_reopen():
            window.desk.open(project)
        return application.exec()
