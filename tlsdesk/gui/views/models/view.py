"""The Models view."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QHeaderView, QMessageBox, QTableWidgetItem

from tlsdesk.domain.languages import language_name
from tlsdesk.domain.models import Model, Origin, Pair, Reach
from tlsdesk.domain.wording import listed, megabytes
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.views.models.download_dialog import DownloadDialog
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, column, label, row, tooltip
from tlsdesk.gui.widgets.tables import fill, plain_table

_REACH_COLOURS = {Reach.DIRECT: "text", Reach.PIVOT: "muted", Reach.MISSING: "error"}
_Mode = QFileDialog.FileMode


class ModelsView(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__("page")
        self._desk, self._models = desk, desk.models
        self._languages: list[str] = []
        self._needed: list[str] = []
        self.download_button = Button("Download…", self._ask_download, "download-simple")
        self.file_button = Button(
            "Install from a file…", partial(self._ask_install, _Mode.ExistingFiles), "file-plus"
        )
        folder_button = Button(
            "From a folder…", partial(self._ask_install, _Mode.Directory), "folder-plus"
        )
        self.pack_button = Button("Pack for an offline desk…", self._ask_pack, "package")
        self.remove_button = Button("Remove", self._ask_remove, "trash")
        self.needs = label("Looking for models…", wrap=True)
        self.needs_button = Button(
            "Download them", lambda: desk.models.install(self._needed, download=True)
        )
        self.needs_button.hide()
        self.grid = plain_table("Language pairs")
        self.grid.verticalHeader().show()
        self.grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.grid.cellActivated.connect(
            lambda r, c: self._ask_download(self._languages[r], self._languages[c])
        )
        self.table = plain_table("Installed models", ["Model", "Kind", "Size", "Licence", "Origin"])
        self.table.setSelectionBehavior(self.table.SelectionBehavior.SelectRows)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.itemSelectionChanged.connect(self._enable_buttons)

        buttons = (
            self.download_button,
            self.file_button,
            folder_button,
            STRETCH,
            self.pack_button,
            self.remove_button,
        )
        needs = row(self.needs, self.needs_button, grows=self.needs)
        hint = (
            "Rows are translated into columns. Double-click a pair to download its Argos package."
        )
        body = column(
            label("Translation", scale=1.3, bold=True),
            needs,
            self.grid,
            label(hint, tone="muted", wrap=True),
            label("Installed", scale=1.3, bold=True),
            self.table,
            margin=2 * GAP,
        )
        body.insertSpacing(4, GAP)
        body.setStretchFactor(self.table, 1)
        self.setLayout(
            column(Panel("toolbar", row(*buttons, margin=3 * GAP // 2)), body, spacing=0)
        )
        self._enable_buttons()
        desk.models.changed.connect(self._show_stock)

    def showEvent(self, event: QShowEvent) -> None:
        self._models.refresh(self._desk.language)

    def _show_stock(self) -> None:
        stock = self._models.stock
        self.table.clearSelection()
        fill(
            self.table,
            [(m.name, m.kind, megabytes(m.size), m.licence, m.origin) for m in stock.models],
        )
        self._languages = list(dict.fromkeys(pair.source for pair in stock.pairs))
        names = [language_name(lang) for lang in self._languages]
        self.grid.clear()
        self.grid.setRowCount(len(names))
        self.grid.setColumnCount(len(names))
        self.grid.setVerticalHeaderLabels(names)
        self.grid.setHorizontalHeaderLabels(names)
        for pair in stock.pairs:
            source, target = map(self._languages.index, (pair.source, pair.target))
            self.grid.setItem(source, target, _pair_cell(pair))
        rows = self.grid.verticalHeader().defaultSectionSize() * min(len(names), 8)
        self.grid.setFixedHeight(rows + self.grid.horizontalHeader().sizeHint().height() + 2)
        self._show_needs()
        self._enable_buttons()

    def _show_needs(self) -> None:
        stock, target = self._models.stock, self._desk.language
        lacking = [
            pair
            for pair in stock.pairs
            if pair.target == target and pair.source in stock.project_languages and not pair.route
        ]
        self._needed = [f"{pair.source}-{target}" for pair in lacking]
        self.needs_button.setVisible(bool(lacking))
        if lacking:
            packages = list(
                dict.fromkeys(name for pair in lacking for name in pair.missing_packages)
            )
            text = f"To be read in {language_name(target)}, this project needs {listed(packages)}."
        elif stock.project_languages:
            text = f"Every language of this project can be read in {language_name(target)}."
        else:
            text = "Open a project to see which packages it needs."
        self.needs.setText(text)

    def _selected(self) -> list[Model]:
        rows = self.table.selectionModel().selectedRows()
        return [self._models.stock.models[index.row()] for index in rows]

    def _enable_buttons(self) -> None:
        selected = self._selected()
        self.remove_button.setEnabled({model.origin for model in selected} == {Origin.TLSDESK})
        self.pack_button.setEnabled(
            any(model.folder for model in selected or self._models.stock.models)
        )

    def _ask_download(self, source: str = "fr", target: str = "en") -> None:
        DownloadDialog(
            self, source, target, lambda name: self._models.install([name], download=True)
        ).open()

    def _ask_install(self, mode: QFileDialog.FileMode) -> None:
        filters = file_dialogs.MODELS if mode == _Mode.ExistingFiles else []
        file_dialogs.ask_to_open(
            self,
            "Install models",
            mode,
            filters,
            lambda paths: self._models.install(list(map(str, paths))),
        )

    def _ask_pack(self) -> None:
        names = [model.name for model in self._selected() if model.folder]
        file_dialogs.ask_to_save(
            self, "Pack models", "models", file_dialogs.PACKS, partial(self._models.pack, names)
        )

    def _ask_remove(self) -> None:
        names = [model.name for model in self._selected()]
        question = QMessageBox(QMessageBox.Icon.Question, "Remove models", "", parent=self)
        question.setTextFormat(Qt.TextFormat.PlainText)
        question.setText(f"Remove {listed(names)} from this machine? This cannot be undone.")
        question.addButton("Remove", QMessageBox.ButtonRole.AcceptRole).clicked.connect(
            lambda: self._models.remove(names)
        )
        question.setDefaultButton(question.addButton(QMessageBox.StandardButton.Cancel))
        question.finished.connect(question.deleteLater)
        question.open()


def _pair_cell(pair: Pair) -> QTableWidgetItem:
    engine = pair.route.partition(" ")[0]
    cell = QTableWidgetItem(f"{pair.reach} · {engine}" if engine else str(pair.reach))
    cell.setForeground(theme.colour(_REACH_COLOURS[pair.reach]))
    cell.setToolTip(tooltip(pair.route or f"Needs {listed(pair.missing_packages)}"))
    return cell
