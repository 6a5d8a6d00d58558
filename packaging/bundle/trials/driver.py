"""Open the window as the launcher does, use it, and take its picture.

Arguments: PICTURE [PROJECT TEXT...]. With no project, the sample's button is pressed. Every
character of each text must have a glyph.
"""

import os
import sys
import traceback
from typing import Any

from tlsdesk.__main__ import main
from tlsdesk.gui.app.system_libraries import why_qt_cannot_start

picture, *rest = sys.argv[1:]
project, texts = rest[:1], rest[1:]
if reason := why_qt_cannot_start():
    sys.exit(reason)

from PySide6.QtCore import QEventLoop, QTimer  # noqa: E402
from PySide6.QtGui import QTextLayout  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402

from tlsdesk.gui.app.window import MainWindow  # noqa: E402
from tlsdesk.gui.dialogs.manual import Manual  # noqa: E402


def settle(window: MainWindow) -> None:
    while True:
        loop = QEventLoop()
        QTimer.singleShot(500, loop.quit)
        loop.exec()
        if not window.desk.jobs.all():
            return


def glyphs(text: str) -> list[int]:
    layout = QTextLayout(text, QApplication.font())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return [glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes()]


def use(*_: Any) -> int:
    [window] = [
        widget for widget in QApplication.topLevelWidgets() if isinstance(widget, MainWindow)
    ]
    try:
        if not project:
            window.welcome.sample_button.click()
        settle(window)
        assert window.screen().grabWindow(window.winId()).save(picture)
        assert not window.windowIcon().pixmap(32).isNull()
        timeline = window.views["timeline"].timeline
        assert timeline, "No timeline is shown"
        assert (timeline.kind, bool(timeline.entries)) == ("draft", True)
        assert "A first timeline" in Manual(window).page.toPlainText()
        for text in texts:
            assert min(glyphs(text)) > 0, f"No font has all of: {text}"
    except Exception:  # The window's own hook would show it, and hide it from the proof.
        traceback.print_exc()
        os._exit(1)
    window.close()
    return 0


QApplication.exec = use  # type: ignore[method-assign]
sys.argv[1:] = project
sys.exit(main())
