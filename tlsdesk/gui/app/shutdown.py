"""Close the window in good order when the system, or Ctrl+C in its terminal, says to end."""

import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication, QWidget

from tlsdesk.workspace import ENDING_SIGNALS

_ENDED_BY_SIGNAL = 128


@contextmanager
def close_on_signals(window: QWidget) -> Iterator[None]:
    """Qt's loop runs no Python while idle, so the signal comes to it through a socket."""
    heeded = [each for each in ENDING_SIGNALS if signal.getsignal(each) != signal.SIG_IGN]
    reading, writing = socket.socketpair()

    def close() -> None:
        number = reading.recv(1)[0]
        if number in heeded and window.close():
            QApplication.exit(_ENDED_BY_SIGNAL + number)

    with reading, writing:
        writing.setblocking(False)
        notifier = QSocketNotifier(reading.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(close)
        signal.set_wakeup_fd(writing.fileno())
        before = {number: signal.signal(number, lambda *_: None) for number in heeded}
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(-1)
            for number, handler in before.items():
                signal.signal(number, handler)
