"""What can be done to articles."""

from tlsdesk.gui.actions.action import Declared

_MENU = "&Article"

ACTIONS = (
    Declared("star", _MENU, "&Star or unstar", "S", "star"),
    Declared("exclude", _MENU, "E&xclude or include", "X", "prohibit"),
    Declared("correct", _MENU, "&Correct…", "E; F2", "pencil-simple", starts_section=True),
    Declared("correct_mention", _MENU, "Correct the &date in the text…", "D", "calendar"),
    Declared("move", _MENU, "&Move or add to a topic…", "M", "arrow-right", starts_section=True),
    Declared("unfile", _MENU, "&Remove from this topic", "Del"),
    Declared("topic_from_list", _MENU, "Make a &topic of these articles…", "", "folder-plus"),
    Declared("save_original", _MENU, "Save &original…", starts_section=True),
)
