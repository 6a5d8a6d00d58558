"""A button that drops down a list of things to tick."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu

from tlsdesk.gui.widgets.basics import Button


class _StayingMenu(QMenu):
    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if action := self.actionAt(event.position().toPoint()):
            action.trigger()
        else:
            super().mouseReleaseEvent(event)


class Choices(Button):
    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._name = name
        self._menu = _StayingMenu(self)
        self._menu.triggered.connect(self._summarize)
        self.setMenu(self._menu)

    def offer(self, names: Mapping[str, str], ticked: Collection[str]) -> None:
        self._menu.clear()
        for value, name in names.items():
            action = self._menu.addAction(name.replace("&", "&&"))
            action.setData(value)
            action.setCheckable(True)
            action.setChecked(value in ticked)
        self._summarize()

    def ticked(self) -> list[str]:
        return [action.data() for action in self._menu.actions() if action.isChecked()]

    def _summarize(self) -> None:
        self.setText(f"{self._name}: {len(self.ticked())} ")
        self.changed.emit()
