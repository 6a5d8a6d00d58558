"""Ask for files and folders, starting where the analyst last looked."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from tlsdesk.domain.wording import UNSAFE_IN_A_FILE_NAME
from tlsdesk.gui.app import preferences

PROJECTS = ["tlsdesk projects (*.tlsdesk)"]
MODELS = ["Models (*.tlsmodels *.argosmodel *.vec *.zip)"]
PACKS = ["Model pack (*.tlsmodels)"]
TABLES = ["CSV (*.csv)"]
TIMEML = ["TimeML (*.tml)"]


def _dialog(
    parent: QWidget, title: str, filters: list[str], then: Callable[[list[Path]], object]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, preferences.recall(f"folder/{title}", str(Path.home())))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)

    def accept() -> None:
        paths = list(map(Path, dialog.selectedFiles()))
        preferences.remember(f"folder/{title}", str(paths[0].parent))
        then(paths)

    dialog.accepted.connect(accept)
    return dialog


def ask_to_open(
    parent: QWidget,
    title: str,
    mode: QFileDialog.FileMode,
    filters: list[str],
    then: Callable[[list[Path]], object],
) -> None:
    dialog = _dialog(parent, title, filters, then)
    dialog.setFileMode(mode)
    dialog.open()


def ask_to_save(
    parent: QWidget,
    title: str,
    name: str,
    filters: list[str],
    then: Callable[[Path], object],
    *,
    overwrites: bool = True,
) -> None:
    dialog = _dialog(parent, title, filters, lambda paths: then(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not overwrites)

    def use_suffix_of(name_filter: str) -> None:
        dialog.setDefaultSuffix(name_filter.rpartition("*.")[2].rstrip(")"))

    dialog.filterSelected.connect(use_suffix_of)
    use_suffix_of(filters[0])
    dialog.selectFile(f"{UNSAFE_IN_A_FILE_NAME.sub(' ', name)[:80]}.{dialog.defaultSuffix()}")
    dialog.open()
