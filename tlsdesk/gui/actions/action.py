"""How an action is declared, and how a view takes charge of its own."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

Actions = dict[str, QAction]


class Declared(NamedTuple):
    name: str
    menu: str
    text: str
    shortcut: str = ""
    """Alternatives are separated by "; "."""
    icon: str = ""
    group: str = ""
    """Actions of one group are alternatives, of which one is ticked."""
    starts_section: bool = False
    is_switch: bool = False


class Handler(NamedTuple):
    run: Callable[[], object]
    is_possible: Callable[[], object] = lambda: True


class ViewActions(QObject):
    """Actions that work only while a view is shown, so that views can share actions and keys.

    With `keys_in`, their keys work only while the focus is inside that widget.
    """

    def __init__(
        self,
        view: QWidget,
        actions: Actions,
        handlers: Mapping[str, Handler],
        keys_in: QWidget | None = None,
    ) -> None:
        super().__init__(view)
        self._view = view
        self._handlers = {actions[name]: handler for name, handler in handlers.items()}
        for action, handler in self._handlers.items():
            action.setEnabled(False)
            action.triggered.connect(partial(self._run, handler))
            if keys_in:
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
                keys_in.addAction(action)
        view.installEventFilter(self)

    def _run(self, handler: Handler, _checked: bool = False) -> None:
        if self._view.isVisible():
            handler.run()

    def refresh(self) -> None:
        """Call it whenever an action may have become possible or impossible."""
        if self._view.isVisible():
            for action, handler in self._handlers.items():
                action.setEnabled(bool(handler.is_possible()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.refresh()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            for action in self._handlers:
                action.setEnabled(False)
        return False
