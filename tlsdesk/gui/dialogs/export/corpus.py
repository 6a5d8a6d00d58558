"""Export the topic's articles."""

import os
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QRadioButton, QWidget

from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.widgets.basics import Dialog, column, dialog_buttons, label
from tlsdesk.workspace import Progress, Workspace

_WIDTH = 60 * GAP
_CHOICE = "export/corpus"


class CorpusDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, "Export articles")
        self._desk, self._topic = desk, desk.topic_name
        self.lines = QRadioButton("&JSON Lines")
        self.folders = QRadioButton("&Folders of text files")
        (self.folders if preferences.recall(_CHOICE) == "folders" else self.lines).setChecked(True)
        self.setLayout(
            column(
                label(f"Export the articles of {self._topic}", scale=1.15, bold=True, wrap=True),
                self.lines,
                _aside("One file, with each article's title, date, language, outlet and link."),
                self.folders,
                _aside(
                    "By language, topic and date, with the keywords and each language's latest "
                    "ground truth. Outlets and links are not kept."
                ),
                label("Excluded articles stay out.", tone="muted"),
                dialog_buttons(self, "Export…"),
                margin=2 * GAP,
            )
        )
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))

    def accept(self) -> None:
        desk, topic, as_folders = self._desk, self._topic, self.folders.isChecked()
        preferences.remember(_CHOICE, "folders" if as_folders else "lines")

        def save(path: Path) -> None:
            def work(workspace: Workspace, progress: Progress) -> None:
                workspace.export_corpus(path, topic, progress=progress)

            desk.export_with(work, path)

        super().accept()
        if as_folders:
            mode, title = QFileDialog.FileMode.Directory, "Export articles into a new folder in"
            file_dialogs.ask_to_open(
                desk.window, title, mode, [], lambda paths: save(_new_folder(paths[0]))
            )
        else:
            filters = ["JSON Lines (*.jsonl)"]
            file_dialogs.ask_to_save(desk.window, "Export articles", topic, filters, save)


def _new_folder(parent: Path) -> Path:
    names = (f"articles {number}".removesuffix(" 1") for number in count(1))
    return next(parent / name for name in names if not os.path.lexists(parent / name))


def _aside(text: str) -> QWidget:
    made = label(text, tone="muted", wrap=True)
    made.setContentsMargins(3 * GAP, 0, 0, 0)
    return made
