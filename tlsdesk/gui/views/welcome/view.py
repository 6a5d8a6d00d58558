"""The welcome screen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel

from tlsdesk.gui import preferences
from tlsdesk.gui.actions import Actions
from tlsdesk.gui.desk import Desk
from tlsdesk.gui.theme import GAP
from tlsdesk.gui.widgets import STRETCH, Button, Panel, column, label, row, tooltip


class WelcomeView(Panel):
    def __init__(self, desk: Desk, actions: Actions, logo: QIcon) -> None:
        super().__init__()
        mark = QLabel(pixmap=logo.pixmap(8 * GAP))
        name = label("tlsdesk", scale=2.4, bold=True)
        purpose = label(
            "One timeline from news in many languages, with every line traceable.", tone="muted"
        )
        prompt = label("Drop folders of articles here", scale=1.3, bold=True)
        formats = label(
            "Text files in folders named by date, JSON Lines, or the news-tls layout", tone="muted"
        )
        for centred in (mark, name, purpose, prompt, formats):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose = Button.for_action(actions["import_folder"], "Choose a folder…")
        drop_zone = Panel(
            "dropZone",
            column(prompt, formats, row(STRETCH, choose, STRETCH, margin=GAP), margin=5 * GAP),
        )
        self.sample_button = Button.for_action(
            actions["sample"], "Try the sample project", primary=True
        )
        others = (Button.for_action(actions[name]) for name in ("new", "open", "models"))
        content = column(
            column(mark, name, purpose),
            drop_zone,
            row(STRETCH, self.sample_button, *others, STRETCH),
            spacing=3 * GAP,
        )
        if recent := preferences.recent_projects():
            buttons = [Button(path.stem[:24], partial(desk.open, path)) for path in recent]
            for button, path in zip(buttons, recent, strict=True):
                button.setToolTip(tooltip(str(path)))
            content.addLayout(row(STRETCH, label("Recent", tone="muted"), *buttons, STRETCH))
        self.setLayout(column(STRETCH, row(STRETCH, content, STRETCH), STRETCH, margin=2 * GAP))
