"""Every action, declared once. The menus and the buttons are made from this table."""

from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu


class _Declared(NamedTuple):
    name: str
    menu: str
    text: str
    shortcut: str = ""
    icon: str = ""
    group: str = ""
    """Actions of one group are alternatives, of which one is ticked."""
    starts_section: bool = False


_ACTIONS = (
    _Declared("new", "&File", "&New project…", "Ctrl+N", "file-plus"),
    _Declared("open", "&File", "&Open project…", "Ctrl+O", "folder-open"),
    _Declared("sample", "&File", "Open the &sample project", "", "play"),
    _Declared(
        "import_folder", "&File", "&Import a folder…", "Ctrl+I", "folder-plus", starts_section=True
    ),
    _Declared("import_files", "&File", "Import &files…", "Ctrl+Shift+I", "files"),
    _Declared("export", "&File", "&Export timeline…", "Ctrl+E", "export", starts_section=True),
    _Declared("export_timeml", "&File", "Export article as &TimeML…"),
    _Declared("quit", "&File", "&Quit", "Ctrl+Q", starts_section=True),
    _Declared("corpus", "&View", "&Corpus", "Ctrl+1", "newspaper", "view"),
    _Declared("timeline", "&View", "&Timeline", "Ctrl+2", "list-bullets", "view"),
    _Declared("briefing", "&View", "&Briefing", "Ctrl+3", "article", "view"),
    _Declared("compare", "&View", "C&ompare", "Ctrl+4", "chart-bar", "view"),
    _Declared("models", "&View", "&Models", "Ctrl+5", "cube", "view"),
    _Declared("search", "&View", "&Search articles", "Ctrl+F", starts_section=True),
    _Declared("system", "&View", "Follow the s&ystem", group="theme", starts_section=True),
    _Declared("light", "&View", "&Light", group="theme"),
    _Declared("dark", "&View", "&Dark", group="theme"),
    _Declared("run", "&Run", "&Draft a timeline", "Ctrl+R", "play-fill"),
    _Declared("glossary", "&Run", "&Glossary…", "Ctrl+G", "book-open"),
    _Declared("accept", "&Run", "&Accept entry", "Ctrl+Return", "check", starts_section=True),
    _Declared("reject", "&Run", "&Reject entry", "Ctrl+Delete", "x"),
    _Declared("learn", "&Run", "&Learn from my ground truth", "", "student"),
    _Declared("unlearn", "&Run", "&Undo learning", "", "arrow-counter-clockwise"),
    _Declared("cancel", "&Run", "&Cancel", "Esc", starts_section=True),
)

Actions = dict[str, QAction]


def build_actions(window: QMainWindow) -> Actions:
    actions: Actions = {}
    menus: dict[str, QMenu] = {}
    groups: dict[str, QActionGroup] = {}
    for declared in _ACTIONS:
        action = actions[declared.name] = QAction(declared.text, window)
        action.setObjectName(declared.name)
        action.setData(declared.icon)
        action.setIconVisibleInMenu(False)
        if declared.shortcut:
            action.setShortcut(QKeySequence(declared.shortcut))
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.toolTip()} ({keys})")
        if declared.group:
            if declared.group not in groups:
                groups[declared.group] = QActionGroup(window)
            action.setCheckable(True)
            groups[declared.group].addAction(action)
        if declared.menu not in menus:
            menus[declared.menu] = window.menuBar().addMenu(declared.menu)
        if declared.starts_section:
            menus[declared.menu].addSeparator()
        menus[declared.menu].addAction(action)
    return actions
