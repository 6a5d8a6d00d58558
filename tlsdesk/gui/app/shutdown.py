"""Close the window in good order when the system, or Ctrl+C in its terminal, says to end."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from tlsdesk.workspace import ENDING_SIGNALS

_ENDED_BY_SIGNAL = 128


@contextmanager
def close_on_signals(window: QWidget) -> Iterator[None]:
    """Python heeds a signal only when it next runs. `GarbageCollector`'s timer makes that soon."""

    def close(number: int) -> None:
        if window.close():
            QApplication.exit(_ENDED_BY_SIGNAL + number)

    def close_when_idle(number: int, _: object) -> None:
        QTimer.singleShot(0, lambda: close(number))

    heeded = [each for each in ENDING_SIGNALS if signal.getsignal(each) != signal.SIG_IGN]
    before = {number: signal.signal(number, close_when_idle) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
