"""Show an exception that nothing expected, from any thread, and carry on."""

import platform
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QWidget

from tlsdesk import __version__
from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs.text_dialog import TextDialog
from tlsdesk.gui.widgets.basics import Button

_QUIET_SECONDS = 30
_QUIET_SECONDS_IF_EXPLAINED = 2
_MOST_IN_A_DIALOG = 10


class FailureDialog(TextDialog):
    def __init__(self, window: QWidget) -> None:
        close = Button("Carry on", primary=True)
        super().__init__(window, "tlsdesk met an error that it did not expect", "details", close)
        close.clicked.connect(self.accept)
        self.explanation.setText(
            "Your saved work is intact. Nothing is sent anywhere: to report the error, copy the "
            "details, and check them first for names of files or text that you would not share."
        )
        self.text.setPlainText(
            f"tlsdesk {__version__}, Python {platform.python_version()}, Qt {qVersion()}, "
            f"{platform.system()} {platform.release()}\n"
        )
        self._count = 0

    def add(self, details: str) -> None:
        self._count += 1
        if self._count <= _MOST_IN_A_DIALOG:
            self.text.appendPlainText(details)


class Failures(QObject):
    """There is one dialog at a time. A fault that recurs by itself, as in painting, gets one only,
    and after that a line in the banner now and then."""

    _caught = Signal(object, str, bool)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.dialog: FailureDialog | None = None
        self._last_said: dict[object, float] = {}
        # Queued also on the window's thread, which may be in the middle of painting.
        self._caught.connect(self._report, Qt.ConnectionType.QueuedConnection)
        desk.surprised.connect(self._show_failed_job)

    @contextmanager
    def catching_all(self) -> Iterator[None]:
        before = sys.excepthook, threading.excepthook
        sys.excepthook = lambda kind, error, trace: self._catch(error)
        threading.excepthook = lambda raised: self._catch(raised.exc_value or raised.exc_type())
        try:
            yield
        finally:
            sys.excepthook, threading.excepthook = before

    def _catch(self, error: BaseException) -> None:
        frames = list(traceback.walk_tb(error.__traceback__))
        fault = (type(error), *((frame.f_code, line) for frame, line in frames[-1:]))
        last = self._last_said.get(fault)
        # The frames may hold a QPainter, which must end before its paint event does.
        for raised in (error, error.__cause__, error.__context__):
            traceback.clear_frames(raised.__traceback__ if raised else None)
        quiet = _QUIET_SECONDS_IF_EXPLAINED if isinstance(error, TlsdeskError) else _QUIET_SECONDS
        if last is None or time.monotonic() - last > quiet:
            self._last_said[fault] = time.monotonic()
            self._caught.emit(error, _details(error), last is not None)

    def _report(self, error: BaseException, details: str, is_repeated: bool) -> None:
        if isinstance(error, TlsdeskError):
            self._desk.report_failure(error)
        elif is_repeated:
            self._desk.message.emit(Message("The unexpected error came again.", "error", details))
        else:
            self._show(details)

    def _show_failed_job(self, error: BaseException) -> None:
        self._show(_details(error))

    def _show(self, details: str) -> None:
        if self.dialog is None:
            self.dialog = FailureDialog(self._desk.window)
            self.dialog.finished.connect(self._dismissed)
            self.dialog.show()
        self.dialog.add(details)

    def _dismissed(self) -> None:
        self.dialog = None


def _details(error: BaseException) -> str:
    return "".join(traceback.format_exception(error))
