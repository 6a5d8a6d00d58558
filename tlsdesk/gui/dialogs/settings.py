"""The settings of this machine's window. Each is kept as soon as it is changed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QFormLayout

from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP, THEME_CHOICES
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.widgets.basics import STRETCH, Button, Dialog, column, label, row
from tlsdesk.gui.widgets.fields import captioned, language_box


def _choice(options: dict[str, str], chosen: str, then: Callable[[str], object]) -> QComboBox:
    box = QComboBox()
    for value, text in options.items():
        box.addItem(text.replace("&", ""), value)
    box.setCurrentIndex(max(0, box.findData(chosen)))
    box.currentIndexChanged.connect(lambda: then(box.currentData()))
    return box


def reading_language_box(desk: Desk) -> QComboBox:
    box = language_box("Reading language", desk.language)
    box.activated.connect(lambda: desk.read_in(box.currentData()))
    return box


class SettingsDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Settings")
        actions = desk.actions
        self.language = reading_language_box(desk)
        self.headlines = QCheckBox("Translate headlines into it")
        self.headlines.setChecked(desk.headlines.are_translated)
        self.headlines.toggled.connect(desk.headlines.switch)
        self.theme = _choice(
            THEME_CHOICES, preferences.recall("theme"), lambda n: actions[n].trigger()
        )
        self.text_size = _choice(
            {str(size): f"{size}%" for size in preferences.TEXT_SIZES},
            str(preferences.text_size()),
            partial(preferences.remember, "text size"),
        )
        self.folder = label(str(preferences.projects_folder()), wrap=True)
        self.reopen = QCheckBox("Open the last project at the start")
        self.reopen.setChecked(bool(preferences.recall("reopen")))
        self.reopen.toggled.connect(lambda on: preferences.remember("reopen", "yes" * on))
        self.offline = QCheckBox("Work offline: forbid all use of the network")
        self.offline.setChecked(actions["offline"].isChecked())
        self.offline.clicked.connect(actions["offline"].trigger)
        actions["offline"].toggled.connect(self.offline.setChecked)

        form = QFormLayout(horizontalSpacing=2 * GAP, verticalSpacing=3 * GAP // 2)
        reading = row(self.language, self.headlines, STRETCH)
        form.addRow(captioned("Reading language", self.language)[0], reading)
        form.addRow(captioned("Theme", self.theme)[0], row(self.theme, STRETCH))
        later = label("from the next start", tone="muted")
        form.addRow(captioned("Text size", self.text_size)[0], row(self.text_size, later, STRETCH))
        place = row(self.folder, Button("Change…", self._ask_for_folder), grows=self.folder)
        form.addRow(label("New projects go in"), place)
        form.addRow(self.reopen)
        form.addRow(self.offline)
        close = Button("Close", self.accept, primary=True)
        self.setLayout(column(form, row(STRETCH, close), margin=2 * GAP, spacing=2 * GAP))
        close.setDefault(True)
        self.setMinimumWidth(70 * GAP)

    def _ask_for_folder(self) -> None:
        def keep(paths: list[Path]) -> None:
            preferences.remember("projects folder", str(paths[0]))
            self.folder.setText(str(paths[0]))

        mode = QFileDialog.FileMode.Directory
        file_dialogs.ask_to_open(self, "Folder for new projects", mode, [], keep)
