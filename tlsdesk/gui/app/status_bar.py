"""The running job's progress, the button that cancels it, and the state of the network."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar, QStatusBar

from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.jobs.runner import Jobs
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, label, row, tooltip
from tlsdesk.system.offline import is_offline

_SHOW_AFTER_MS = 200


class StatusBar(QStatusBar):
    def __init__(self, jobs: Jobs, cancel: QAction) -> None:
        super().__init__()
        self._jobs = jobs
        self.stage = label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(22 * GAP)
        self.cancel_button = Button.for_action(cancel, "Cancel")
        self._progress = Panel(layout=row(self._bar, self.cancel_button, self.stage, STRETCH))
        self.location = label(tone="muted")
        self.network = label(tone="muted")
        self.setSizeGripEnabled(False)
        self.setContentsMargins(GAP, 0, GAP, 0)
        self.setMinimumHeight(self.cancel_button.sizeHint().height() + GAP // 2)
        self.addWidget(self._progress)
        self.addPermanentWidget(Panel(layout=row(self.location, self.network, spacing=3 * GAP)))
        self._progress.hide()
        self._delay = QTimer(self, singleShot=True, interval=_SHOW_AFTER_MS)
        self._delay.timeout.connect(self._progress.show)
        jobs.progressed.connect(self._show_progress)
        jobs.changed.connect(self._follow_jobs)
        self.show_network()

    def show_network(self) -> None:
        if is_offline():
            text, advice = "Offline", "Work offline is on, and forbids all use of the network."
        else:
            is_busy = any(job.uses_network for job in self._jobs.all())
            text = "Using the network" if is_busy else "Network not in use"
            advice = "It is used only to collect or download what you ask for."
        self.network.setText(text)
        self.network.setToolTip(tooltip(advice))

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        self.stage.setText(f"{stage}, {done / total:.0%}" if total else f"{stage}…")
        self._bar.setRange(0, total)
        self._bar.setValue(done)

    def _follow_jobs(self) -> None:
        self.show_network()
        if not self._jobs.titles():
            self._delay.stop()
            self._progress.hide()
        elif not self._delay.isActive():
            self._delay.start()
