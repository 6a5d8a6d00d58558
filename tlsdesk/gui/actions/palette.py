"""Find any command by its name, and see every shortcut."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QLineEdit, QMainWindow, QMenu

from tlsdesk.gui.app import theme
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import Dialog, column, label
from tlsdesk.gui.widgets.tables import fill, plain_table

_MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_OTHER_KEYS = (
    ("Entry editor", "Save", "Enter"),
    ("Entry editor", "Cancel", "Esc"),
    ("Entry editor", "Split at the cursor", "Ctrl+Enter"),
    ("Entry editor", "Switch between the readings of a date", "Down"),
    ("Chart", "Zoom in, zoom out, show all", "+, -, 0"),
    ("Chart", "Pan", "Left, Right"),
)


class _Command(NamedTuple):
    menu: str
    name: str
    keys: str
    action: QAction | None = None


def _plain(text: str) -> str:
    return "&".join(part.replace("&", "") for part in text.split("&&"))


def _commands(menu: QMenu) -> Iterator[_Command]:
    menu.aboutToShow.emit()  # Some menus are filled only then.
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu):
            yield from _commands(inner)
        elif not action.isSeparator():
            keys = (k.toString(QKeySequence.SequenceFormat.NativeText) for k in action.shortcuts())
            yield _Command(_plain(menu.title()), _plain(action.text()), ", ".join(keys), action)


class Palette(Dialog):
    """The commands that can be given now or, as help, all that have a key."""

    def __init__(self, window: QMainWindow, *, as_help: bool = False) -> None:
        super().__init__(window, "Keyboard shortcuts" if as_help else "Commands")
        menus = window.menuBar().findChildren(
            QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly
        )
        every = [command for menu in menus for command in _commands(menu)]
        if as_help:
            self._offered = [c for c in every if c.keys] + [_Command(*c) for c in _OTHER_KEYS]
        else:
            self._offered = [c for c in every if c.action and c.action.isEnabled()]
        self._listed: list[_Command] = []
        self.query = QLineEdit(placeholderText="Type part of a command's name")
        self.query.setAccessibleName("Command")
        self.table = plain_table("Commands", ["Command", "Where", "Keys"])
        self.table.setSelectionBehavior(self.table.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(self.table.SelectionMode.SingleSelection)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._hint = label(tone="muted", wrap=True)
        self._advice = "Single letters work while the focus is in their view's list." * as_help
        self.setLayout(column(self.query, self.table, self._hint, margin=3 * GAP // 2))
        self.resize(84 * GAP, 66 * GAP)
        self.query.installEventFilter(self)
        self.query.textChanged.connect(self._list)
        self.query.returnPressed.connect(self._run)
        self.table.doubleClicked.connect(self._run)
        self._list("")

    def _list(self, typed: str) -> None:
        typed = typed.casefold().strip()
        found = (
            command
            for command in self._offered
            if all(word in " ".join(command[:3]).casefold() for word in typed.split())
        )
        self._listed = sorted(
            found,
            key=lambda c: (not c.name.casefold().startswith(typed), typed not in c.name.casefold()),
        )
        for _, place, cell in fill(self.table, [(c.name, c.menu, c.keys) for c in self._listed]):
            cell.setForeground(theme.colour("muted" if place == 1 else "text"))
        self.table.selectRow(0)
        self._hint.setText(self._advice if self._listed else "Nothing here has that name.")
        self._hint.setVisible(bool(self._hint.text()))

    def _run(self) -> None:
        action = self._listed[self.table.currentRow()].action if self._listed else None
        if action and action.isEnabled():
            self.accept()
            action.trigger()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in _MOVING_KEYS:
            return QApplication.sendEvent(self.table, event)
        return False
