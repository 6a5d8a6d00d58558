"""Every action, declared once. The menus and the buttons are made from this table."""

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from tlsdesk.gui.actions.action import Actions, Declared
from tlsdesk.gui.views.corpus.actions import ACTIONS as CORPUS_ACTIONS
from tlsdesk.gui.views.keywords.actions import ACTIONS as KEYWORD_ACTIONS

_FILE, _EDIT, _VIEW, _TIMELINE, _ENTRY = "&File", "&Edit", "&View", "&Timeline", "E&ntry"


def _section(first: Declared, *rest: Declared) -> tuple[Declared, ...]:
    return (first._replace(starts_section=True), *rest)


_ACTIONS = (
    Declared("new", _FILE, "&New project…", "Ctrl+N", "file-plus"),
    Declared("open", _FILE, "&Open project…", "Ctrl+O", "folder-open"),
    Declared("sample", _FILE, "Open the &sample project", "", "play"),
    *_section(
        Declared("import_folder", _FILE, "&Import a folder…", "Ctrl+I", "folder-plus"),
        Declared("import_files", _FILE, "Import &files…", "Ctrl+Shift+I", "files"),
        Declared("merge_project", _FILE, "&Merge another project…"),
    ),
    *_section(
        Declared("collect", _FILE, "&Collect from the web…", "Ctrl+L", "globe"),
        Declared("collection_log", _FILE, "Collection &log"),
        Declared("offline", _FILE, "&Work offline", is_switch=True),
    ),
    *_section(
        Declared("export", _FILE, "&Export timeline…", "Ctrl+E", "export"),
        Declared("export_corpus", _FILE, "Export cor&pus…"),
        Declared("export_timeml", _FILE, "Export article as &TimeML…"),
    ),
    *_section(
        Declared("back_up", _FILE, "&Back up now"),
        Declared("back_up_to", _FILE, "Back &up to…"),
        Declared("restore", _FILE, "Restore &a backup…"),
    ),
    *_section(Declared("quit", _FILE, "&Quit", "Ctrl+Q")),
    Declared("undo", _EDIT, "&Undo", "Ctrl+Z"),
    Declared("redo", _EDIT, "&Redo", "Ctrl+Shift+Z; Ctrl+Y"),
    Declared("history", _EDIT, "&History…", "Ctrl+H"),
    *_section(
        Declared("search", _EDIT, "&Search articles", "Ctrl+F"),
        Declared("glossary", _EDIT, "&Glossary…", "Ctrl+G", "book-open"),
        Declared("settings", _EDIT, "Se&ttings…", "Ctrl+,", "gear"),
    ),
    Declared("corpus", _VIEW, "&Corpus", "Ctrl+1", "newspaper", "view"),
    Declared("keywords", _VIEW, "&Keywords", "Ctrl+2", "tag", "view"),
    Declared("timeline", _VIEW, "&Timeline", "Ctrl+3", "list-bullets", "view"),
    Declared("truth", _VIEW, "&Ground truth", "Ctrl+4", "check-square-offset", "view"),
    Declared("briefing", _VIEW, "&Briefing", "Ctrl+5", "article", "view"),
    Declared("compare", _VIEW, "C&ompare", "Ctrl+6", "chart-bar", "view"),
    Declared("models", _VIEW, "&Models", "Ctrl+7", "cube", "view"),
    *_section(
        Declared("by_language", _VIEW, "Merged, or by l&anguage", "L"),
        Declared("blind_spots", _VIEW, "Only the bl&ind spots, or all", "B"),
    ),
    *_section(
        Declared("system", _VIEW, "Follow the s&ystem", group="theme"),
        Declared("light", _VIEW, "&Light", group="theme"),
        Declared("dark", _VIEW, "&Dark", group="theme"),
    ),
    *KEYWORD_ACTIONS,
    *CORPUS_ACTIONS,
    Declared("run", _TIMELINE, "&Draft a timeline", "Ctrl+R", "play-fill"),
    Declared("cancel", _TIMELINE, "&Cancel", "Esc"),
    *_section(
        Declared("adopt", _TIMELINE, "Build a &ground truth from the draft", "G", "arrow-right"),
        Declared("new_truth", _TIMELINE, "&New ground truth…", "", "plus"),
        Declared("paste_truth", _TIMELINE, "&Paste a chronology…", "Ctrl+Shift+V", "clipboard"),
        Declared("import_truth", _TIMELINE, "&Import a ground truth…", "", "files"),
        Declared("translate_truth", _TIMELINE, "&Translate this ground truth…"),
        Declared("score", _TIMELINE, "&Score the method against this ground truth", "S", "target"),
    ),
    *_section(
        Declared("rename_timeline", _TIMELINE, "&Rename this timeline…"),
        Declared("delete_timeline", _TIMELINE, "D&elete this timeline"),
    ),
    *_section(
        Declared("learn", _TIMELINE, "&Learn from my ground truth", "", "student"),
        Declared("unlearn", _TIMELINE, "&Undo learning", "", "arrow-counter-clockwise"),
    ),
    Declared("accept", _ENTRY, "&Accept", "A; Ctrl+Return"),
    Declared("reject", _ENTRY, "&Reject", "R; Ctrl+Del"),
    Declared("dispute", _ENTRY, "&Dispute", "D"),
    *_section(
        Declared("edit", _ENTRY, "&Edit", "E; F2"),
        Declared("redate", _ENTRY, "Change the da&te", "T"),
        Declared("annotate", _ENTRY, "Private &note", "N"),
        Declared("swap", _ENTRY, "&Swap in another sentence", "S"),
        Declared("copy_entries", _ENTRY, "Co&py with citations", "Ctrl+Shift+C"),
    ),
    *_section(
        Declared("add_entry", _ENTRY, "&Insert an entry", "I; Ins"),
        Declared("add_selection", _ENTRY, "Add the selection to the &ground truth", "Ctrl+T"),
        Declared("cite", _ENTRY, "&Cite the closest sentence", "C"),
        Declared("merge", _ENTRY, "&Merge entries", "M"),
        Declared("delete_entry", _ENTRY, "De&lete", "Del"),
    ),
    Declared("palette", "&Help", "Find a &command…", "Ctrl+K; Ctrl+Shift+P"),
    Declared("shortcuts", "&Help", "&Keyboard shortcuts", "F1"),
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
        action.setCheckable(declared.is_switch or bool(declared.group))
        if declared.group:
            if declared.group not in groups:
                groups[declared.group] = QActionGroup(window)
            groups[declared.group].addAction(action)
        if declared.menu not in menus:
            menus[declared.menu] = window.menuBar().addMenu(declared.menu)
        if declared.starts_section:
            menus[declared.menu].addSeparator()
        menus[declared.menu].addAction(action)
    return actions
