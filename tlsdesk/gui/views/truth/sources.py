"""The ways to start a ground truth, or to add much to one."""

from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tlsdesk.domain.changes import Change
from tlsdesk.domain.corpus.imports import AmbiguousDateError, DayOrderQuestion
from tlsdesk.domain.timeline.timelines import Entry, Timeline
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.dialogs.imports.day_order import DayOrderDialog
from tlsdesk.gui.dialogs.names import NamingDialog
from tlsdesk.gui.dialogs.unsaved_text import save_typed
from tlsdesk.gui.views.truth.paste_dialog import PasteDialog
from tlsdesk.gui.widgets.entries.chooser import TimelineChooser

_FILES = ["Timelines (*.txt *.jsonl *.json *.csv *.tsv *.xlsx *.xls *.ods)", "All files (*)"]


class TruthSources:
    def __init__(self, desk: Desk, parent: QWidget, chooser: TimelineChooser) -> None:
        self._desk, self._parent, self._chooser = desk, parent, chooser

    @property
    def _topic(self) -> str:
        assert self._desk.topic is not None
        return self._desk.topic.name

    def _languages(self) -> list[str]:
        return [*(self._desk.topic.articles_by_language if self._desk.topic else ()), "en"]

    def typical_day(self) -> date | None:
        return self._desk.workspace.typical_day(self._topic)

    def new(self) -> None:
        def create(lang: str, name: str) -> None:
            save_typed(self._desk, name, lambda w: w.create_ground_truth(lang, topic, name=name))

        topic = self._topic
        NamingDialog(
            self._parent, "New ground truth", "Create", create, self._languages(), ""
        ).open()

    def paste(self, shown: Timeline | None) -> None:
        def add(truth: Timeline | None, lang: str, new: list[Entry]) -> None:
            save_typed(
                self._desk,
                "\n".join(f"{entry.when.iso}: {entry.text}" for entry in new),
                lambda workspace: (
                    workspace.add_entries(truth.id, new)
                    if truth
                    else workspace.create_ground_truth(lang, topic, name="Pasted", new=new)
                ),
            )

        topic, year = self._topic, (self.typical_day() or date.today()).year
        PasteDialog(self._parent, self._desk, shown, year, add).open()

    def translate(self, truth: Timeline) -> None:
        def start(lang: str, _: str) -> None:
            self._desk.start(
                "Translating",
                lambda workspace, progress: workspace.translate_ground_truth(
                    truth, lang, progress=progress
                ),
                self._arrived,
                topic=truth.topic,
            )

        others = [lang for lang in self._languages() if lang != truth.lang] or ["fr"]
        NamingDialog(self._parent, "Translate the ground truth", "Translate", start, others).open()

    def import_files(self) -> None:
        mode = QFileDialog.FileMode.ExistingFile
        file_dialogs.ask_to_open(
            self._parent, "Import a ground truth", mode, _FILES, lambda p: self._import(p[0], None)
        )

    def _import(self, path: Path, day_first: bool | None) -> None:
        topic = self._topic
        warnings: list[str] = []

        def done(ids: list[int]) -> None:
            self._chooser.load(ids[0])
            if warnings:
                self._desk.say(" ".join(warnings), "notice")

        def failed(error: BaseException) -> None:
            if isinstance(error, AmbiguousDateError):
                dialog = DayOrderDialog(self._parent, [DayOrderQuestion(path.name, error.example)])
                dialog.accepted.connect(lambda: self._import(path, dialog.answers()[path.name]))
                dialog.open()
            else:
                self._desk.report_failure(error)

        self._desk.edit(
            lambda w: w.import_ground_truth(path, topic, day_first=day_first, warn=warnings.append),
            done,
            failed,
        )

    def _arrived(self, truth_id: int) -> None:
        self._desk.edited.emit(Change.TIMELINES)
        self._chooser.load(truth_id)
