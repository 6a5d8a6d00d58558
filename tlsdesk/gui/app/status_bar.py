"""The running job's progress, the button that cancels it, and the state of the network."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, label, row, tooltip
from tlsdesk.workspace.web import is_offline

_SHOW_AFTER_MS = 200
_NOTE_MS = 4000


class StatusBar(QStatusBar):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._jobs = desk, desk.jobs
        self.stage = label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedWidth(22 * GAP)
        self.cancel_button = Button.for_action(desk.actions["cancel"], "Cancel")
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
        desk.jobs.progressed.connect(self._show_progress)
        desk.jobs.changed.connect(self._follow_jobs)
        desk.noted.connect(lambda text: self.showMessage(text, _NOTE_MS))
        desk.opened.connect(self._show_location)
        for switched in (desk.actions["offline"].toggled, desk.actions["offline"].triggered):
            switched.connect(self._show_network)
        self._show_network()

    def _show_location(self) -> None:
        path = self._desk.workspace.path.resolve()
        self.location.setText(f"Saved in {Path(*path.parts[-3:])}")
        self.location.setToolTip(tooltip(str(path)))

    def _show_network(self) -> None:
        if is_offline():
            text, advice = "Offline", "Work offline is on, and forbids all use of the network."
        else:
            is_busy = any(job.uses_network for job in self._jobs.all())
            text = "Using the network" if is_busy else "Network not in use"
            advice = "It is used only when you ask for it."
        self.network.setText(text)
        self.network.setToolTip(tooltip(advice))

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        self.stage.setText(f"{stage}, {done / total:.0%}" if total else f"{stage}…")
        self._bar.setRange(0, total)
        self._bar.setValue(done)

    def _follow_jobs(self) -> None:
        self._show_network()
        if not self._jobs.all():
            self._delay.stop()
            self._progress.hide()
        elif not self._delay.isActive():
            self._delay.start()
