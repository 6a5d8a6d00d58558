"""The welcome screen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel

from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, column, label, row, tooltip

_RECENT_SHOWN = 5


class WelcomeView(Panel):
    def __init__(self, desk: Desk, logo: QIcon) -> None:
        super().__init__()
        actions = desk.actions
        mark = QLabel(pixmap=logo.pixmap(8 * GAP))
        name = label("tlsdesk", scale=2.4, bold=True)
        purpose = label(
            "One timeline from news in many languages, with every line traceable.", tone="muted"
        )
        prompt = label("Drop articles here", scale=1.3, bold=True)
        formats = label(
            "Folders of text, saved pages, PDFs, tables, feeds, database exports or archives",
            tone="muted",
        )
        for centred in (mark, name, purpose, prompt, formats):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose = Button.for_action(actions["import_folder"], "Choose a folder…")
        more = (Button.for_action(actions[name]) for name in ("import_files", "collect"))
        drop_zone = Panel(
            "dropZone",
            column(
                prompt, formats, row(STRETCH, choose, *more, STRETCH, margin=GAP), margin=5 * GAP
            ),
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
        if recent := preferences.recent_projects()[:_RECENT_SHOWN]:
            buttons = [Button(path.stem[:24], partial(desk.open, path)) for path in recent]
            for button, path in zip(buttons, recent, strict=True):
                button.setToolTip(tooltip(str(path)))
            content.addLayout(row(STRETCH, label("Recent", tone="muted"), *buttons, STRETCH))
        self.setLayout(column(STRETCH, row(STRETCH, content, STRETCH), STRETCH, margin=2 * GAP))
