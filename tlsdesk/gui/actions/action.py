"""An action is declared once. The menus, the palette, the help and the buttons follow."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenuBar, QWidget

from tlsdesk.domain.errors import ProjectError

MENUS = {
    "&File": ("projects", "imports", "collection", "exports", "backups", "quit"),
    "&Edit": ("history", "tools"),
    "&View": ("views", "arrangement", "themes"),
    "T&opic": ("topics", "keywords", "proposals", "names", "kinds"),
    "&Article": ("marks", "corrections", "filing", "originals"),
    "&Timeline": ("drafting", "truths", "timelines", "learning"),
    "E&ntry": ("verdicts", "entry", "entries"),
    "&Help": ("help",),
}
"""Each menu's sections."""
_ALTERNATIVES = ("views", "themes")


Test = Callable[[], object]


class _Record(NamedTuple):
    run: Callable[[], object]
    when: Test
    is_ticked: Test | None
    title: Callable[[], str] | None


class Section(NamedTuple):
    """A stretch of a menu, as one view or module adds to it."""

    actions: "Actions"
    name: str
    when: Test
    view: QWidget | None
    keys_in: QWidget | None

    def add(
        self,
        name: str,
        title: str,
        run: Callable[[], object],
        keys: str = "",
        icon: str = "",
        *,
        when: Test | None = None,
        is_ticked: Test | None = None,
        subject: Callable[[], str] | None = None,
        order: int = 0,
    ) -> QAction:
        """Alternative `keys` are separated by "; ". `subject` completes the title, as in "Undo …".

        Actions of equal `order` stand as they were added.
        """
        actions = self.actions
        if name not in actions.by_name:
            action = actions.by_name[name] = _make(title, keys, actions)
            action.setObjectName(name)
            action.setData(icon)
            action.setCheckable(is_ticked is not None)
            action.triggered.connect(partial(actions.run, name))
            actions.sections[self.name].append((order, action))
        named = (lambda: f"{title} {subject()}".strip()) if subject else None
        actions.records[name][self.view] = _Record(run, when or self.when, is_ticked, named)
        if self.keys_in:
            actions[name].setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self.keys_in.addAction(actions[name])
        return actions[name]


def _make(title: str, keys: str, parent: QObject) -> QAction:
    action = QAction(title, parent, enabled=False, iconVisibleInMenu=False)
    if keys:
        action.setShortcuts(QKeySequence.listFromString(keys))
        first = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{action.toolTip()} ({first})")
    return action


class Actions(QObject):
    """Gives each action's `QAction` by name."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._is_held = False
        self.by_name: dict[str, QAction] = {}
        self.records: dict[str, dict[QWidget | None, _Record]] = defaultdict(dict)
        self.sections: dict[str, list[tuple[int, QAction]]] = {
            section: [] for sections in MENUS.values() for section in sections
        }

    def __getitem__(self, name: str) -> QAction:
        return self.by_name[name]

    def section(
        self,
        name: str,
        when: Test = lambda: True,
        *,
        view: QWidget | None = None,
        keys_in: QWidget | None = None,
    ) -> Section:
        """`when` enables those of its actions that have no test of their own.

        With a `view`, they work only while it is shown, so views can share a name or a key.
        `keys_in` is such a view, and the keys work only while the focus is inside it.
        """
        return Section(self, name, when, view or keys_in, keys_in)

    def fill(self, bar: QMenuBar) -> None:
        for title, sections in MENUS.items():
            menu = bar.addMenu(title)
            for section in sections:
                if not menu.isEmpty():
                    menu.addSeparator()
                added = sorted(self.sections[section], key=lambda each: each[0])
                menu.addActions([action for _, action in added])
                if section in _ALTERNATIVES:
                    group = QActionGroup(self)
                    for _, action in added:
                        group.addAction(action)

    @contextmanager
    def refreshed_once(self) -> Iterator[None]:
        """At the end, however many views ask for it meanwhile."""
        was_held, self._is_held = self._is_held, True
        try:
            yield
        finally:
            self._is_held = was_held
            self.refresh()

    def refresh(self) -> None:
        """Call it whenever an action may have become possible or impossible."""
        if self._is_held:
            return
        for name, action in self.by_name.items():
            is_possible = False
            with suppress(ProjectError):  # On a damaged project, Restore must still be reached.
                if record := self._in_force(name):
                    is_possible = bool(record.when())
                    action.setChecked(bool(record.is_ticked and record.is_ticked()))
                    if record.title:
                        action.setText(record.title())
            action.setEnabled(is_possible)

    def _in_force(self, name: str) -> _Record | None:
        records = self.records[name]
        shown = (record for view, record in records.items() if view and view.isVisible())
        return next(shown, records.get(None))

    def run(self, name: str, _checked: bool = False) -> None:
        if record := self._in_force(name):
            record.run()
            self.refresh()
