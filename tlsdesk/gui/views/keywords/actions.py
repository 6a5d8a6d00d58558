"""What can be done to a topic and its keywords."""

from tlsdesk.gui.actions.action import Declared

_MENU = "T&opic"

ACTIONS = (
    Declared("new_topic", _MENU, "&New topic…", "Ctrl+Shift+N", "plus"),
    Declared("rename_topic", _MENU, "Rena&me topic…"),
    Declared("delete_topic", _MENU, "&Delete topic"),
    Declared("edit_keyword", _MENU, "&Edit keyword", "E; F2", "pencil-simple", starts_section=True),
    Declared("flip_keyword", _MENU, "Switch between keyword and e&xclusion", "X", "prohibit"),
    Declared("remove_keyword", _MENU, "&Remove keyword", "Del", "trash"),
    Declared("keyword_articles", _MENU, "&Show the keyword's articles", "S", "newspaper"),
    Declared(
        "propose_keywords",
        _MENU,
        "&Propose keywords in the other languages",
        "P",
        "translate",
        starts_section=True,
    ),
    Declared("accept_keyword", _MENU, "&Accept proposed keyword", "A", "check"),
    Declared("accept_keywords", _MENU, "Accept a&ll proposed keywords", "Shift+A", "checks"),
)
