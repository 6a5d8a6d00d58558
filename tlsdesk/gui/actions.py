"""Every action, declared once. The menus and the buttons are made from this table."""

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from tlsdesk.gui.declared import Actions as Actions
from tlsdesk.gui.declared import Declared
from tlsdesk.gui.views.corpus.actions import ACTIONS as CORPUS_ACTIONS
from tlsdesk.gui.views.keywords.actions import ACTIONS as KEYWORD_ACTIONS

_ACTIONS = (
    Declared("new", "&File", "&New project…", "Ctrl+N", "file-plus"),
    Declared("open", "&File", "&Open project…", "Ctrl+O", "folder-open"),
    Declared("sample", "&File", "Open the &sample project", "", "play"),
    Declared(
        "import_folder", "&File", "&Import a folder…", "Ctrl+I", "folder-plus", starts_section=True
    ),
    Declared("import_files", "&File", "Import &files…", "Ctrl+Shift+I", "files"),
    Declared("export", "&File", "&Export timeline…", "Ctrl+E", "export", starts_section=True),
    Declared("export_timeml", "&File", "Export article as &TimeML…"),
    Declared("quit", "&File", "&Quit", "Ctrl+Q", starts_section=True),
    Declared("corpus", "&View", "&Corpus", "Ctrl+1", "newspaper", "view"),
    Declared("keywords", "&View", "&Keywords", "Ctrl+2", "tag", "view"),
    Declared("timeline", "&View", "&Timeline", "Ctrl+3", "list-bullets", "view"),
    Declared("briefing", "&View", "&Briefing", "Ctrl+5", "article", "view"),
    Declared("compare", "&View", "C&ompare", "Ctrl+6", "chart-bar", "view"),
    Declared("models", "&View", "&Models", "Ctrl+7", "cube", "view"),
    Declared("search", "&View", "&Search articles", "Ctrl+F", starts_section=True),
    Declared("system", "&View", "Follow the s&ystem", group="theme", starts_section=True),
    Declared("light", "&View", "&Light", group="theme"),
    Declared("dark", "&View", "&Dark", group="theme"),
    *KEYWORD_ACTIONS,
    *CORPUS_ACTIONS,
    Declared("run", "&Run", "&Draft a timeline", "Ctrl+R", "play-fill"),
    Declared("glossary", "&Run", "&Glossary…", "Ctrl+G", "book-open"),
    Declared("accept", "&Run", "&Accept entry", "Ctrl+Return", "check", starts_section=True),
    Declared("reject", "&Run", "&Reject entry", "Ctrl+Delete", "x"),
    Declared("learn", "&Run", "&Learn from my ground truth", "", "student"),
    Declared("unlearn", "&Run", "&Undo learning", "", "arrow-counter-clockwise"),
    Declared("cancel", "&Run", "&Cancel", "Esc", starts_section=True),
)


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
            action.setShortcuts(QKeySequence.listFromString(declared.shortcut))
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
