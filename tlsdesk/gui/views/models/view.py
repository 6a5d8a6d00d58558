"""The Models view."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QHeaderView, QMessageBox

from tlsdesk.domain.languages import language_name
from tlsdesk.domain.models import ROUGH, Model, Need, Origin, is_rough
from tlsdesk.domain.wording import counted, listed, megabytes
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.dialogs.language_model import ABOUT, LanguageModelDialog
from tlsdesk.gui.dialogs.settings import reading_language_box
from tlsdesk.gui.views.models.download_dialog import DownloadDialog
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, column, label, row
from tlsdesk.gui.widgets.fields import offer_languages
from tlsdesk.gui.widgets.tables import fill, plain_table
from tlsdesk.workspace import LanguageModel, models

_STRAY_SHARE = 0.005
_Mode = QFileDialog.FileMode


class ModelsView(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__("page")
        self._desk, self._models = desk, desk.models
        self.language = reading_language_box(desk)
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
        self.needs_button = Button("", self._download_needed, "download-simple", primary=True)
        self.needs_button.hide()
        self.languages = plain_table(
            "This project's languages", ["Language", "Articles", "Translated by", "To download"]
        )
        self.languages.setSelectionBehavior(self.languages.SelectionBehavior.SelectRows)
        self.languages.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.languages.itemSelectionChanged.connect(self._enable_buttons)
        self.languages.hide()
        self.own = label(wrap=True)
        self.own_button = Button("Connect…", lambda: LanguageModelDialog(desk).open())
        self.disconnect_button = Button("Disconnect", desk.models.disconnect_language_model)
        self.disconnect_button.hide()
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
        body = column(
            row(label("Reading in", scale=1.3, bold=True), self.language, STRETCH),
            needs,
            self.languages,
            label("Your language model", scale=1.3, bold=True),
            row(self.own, self.disconnect_button, self.own_button, grows=self.own),
            label("Installed", scale=1.3, bold=True),
            self.table,
            margin=2 * GAP,
        )
        for place in (5, 3):
            body.insertSpacing(place, GAP)
        body.setStretchFactor(self.table, 1)
        self.setLayout(
            column(Panel("toolbar", row(*buttons, margin=3 * GAP // 2)), body, spacing=0)
        )
        self._enable_buttons()
        desk.models.changed.connect(self._show_stock)
        desk.language_changed.connect(self._refresh)
        desk.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        offer_languages(self.language, [self._desk.language])
        if self.isVisible():
            self._models.refresh()

    def _show_stock(self) -> None:
        stock = self._models.stock
        self.table.clearSelection()
        self.languages.clearSelection()
        fill(
            self.table,
            [(m.name, m.kind, megabytes(m.size), m.licence, m.origin) for m in stock.models],
        )
        fill(self.languages, list(map(_row, stock.needs)))
        header = self.languages.horizontalHeader().sizeHint().height()
        rows = self.languages.verticalHeader().defaultSectionSize() * min(len(stock.needs), 8)
        self.languages.setFixedHeight(rows + header + 2)
        self.languages.setVisible(bool(stock.needs))
        self.needs.setText(self._summary(stock.needs))
        own = models.language_model()
        self.own.setText(_description(own) if own else ABOUT)
        self.own_button.setText("Change…" if own else "Connect…")
        self.disconnect_button.setVisible(own is not None)
        self._enable_buttons()

    def _summary(self, needs: Sequence[Need]) -> str:
        if not self._desk.topics:
            return "Open a project to see what it needs."
        unread = [language_name(need.pair.source) for need in needs if not need.pair.route]
        said = (
            f"Every language of this project can be read in {language_name(self._desk.language)}."
        )
        if unread:
            said = f"Nothing here translates {listed(unread)}."
        return f"{said} {ROUGH}" if any(is_rough(need.pair.route) for need in needs) else said

    def _needed(self) -> list[str]:
        """For the selected languages, or else for all but a few strays."""
        needs = self._models.stock.needs
        rows = self.languages.selectionModel().selectedRows()
        least = _STRAY_SHARE * sum(topic.article_count for topic in self._desk.topics)
        chosen = [needs[index.row()] for index in rows] or [n for n in needs if n.articles >= least]
        return [need.download for need in chosen if need.download]

    def _download_needed(self) -> None:
        self._models.install(self._needed(), download=True)

    def _selected(self) -> list[Model]:
        rows = self.table.selectionModel().selectedRows()
        return [self._models.stock.models[index.row()] for index in rows]

    def _enable_buttons(self) -> None:
        selected, needed = self._selected(), self._needed()
        self.needs_button.setText(f"Download Argos for {counted(len(needed), 'language')}")
        self.needs_button.setVisible(bool(needed))
        self.remove_button.setEnabled({model.origin for model in selected} == {Origin.TLSDESK})
        self.pack_button.setEnabled(
            any(model.folder for model in selected or self._models.stock.models)
        )

    def _ask_download(self) -> None:
        target = self._desk.language
        lacking = (need.pair.source for need in self._models.stock.needs if need.download)
        source = next(lacking, "fr" if target == "en" else "en")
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


def _description(own: LanguageModel) -> str:
    use = "It translates where Argos cannot. " * (own.translates and own.is_local)
    place = "on this machine" if own.is_local else "so articles leave this machine"
    return f"{own.name} at {own.address}, {place}. {use}Press Y on an entry to have it rewritten."


def _row(need: Need) -> tuple[str, ...]:
    source, _, _, route, packages = need.pair
    remedy = ", ".join(packages) if need.download else "" if route else "Argos has no package"
    translator = f"{route} (rough)" if is_rough(route) else route or "Nothing"
    return language_name(source), f"{need.articles:,}", translator, remedy
