"""Choose how to export a timeline, and see the result before it is written."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer

from tlsdesk.domain.timeline.exports import Layout, Preview, ReportOptions
from tlsdesk.domain.timeline.timelines import TimelineKind
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app import preferences
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.dialogs.export.choices import Choices
from tlsdesk.gui.dialogs.export.preview import PreviewPane
from tlsdesk.gui.dialogs.export.summary import SummaryField
from tlsdesk.gui.jobs.runner import Lane
from tlsdesk.gui.widgets.basics import STRETCH, Dialog, Panel, column, dialog_buttons, label, row
from tlsdesk.workspace import Entry, Progress, Status, Timeline, TlsdeskError, Workspace

_TYPING_PAUSE_MS = 200
_GEOMETRY = "export/geometry"
_INCHES_ACROSS = {Layout.LANGUAGES.value: 11.3}
_LAID_OUT_BY = {"docx": "Word", "html": "A browser"}


class ExportDialog(Dialog):
    def __init__(self, desk: Desk, timeline: Timeline, shown: Sequence[Entry]) -> None:
        """`shown` is what the view's filters leave of the timeline."""
        is_briefing = timeline.kind == TimelineKind.BRIEFING
        super().__init__(desk.window, "Export briefing" if is_briefing else "Export timeline")
        self._desk = desk
        self._kept: dict[Any, Any] = {}
        self._scopes = _scopes(timeline, shown)
        self.choices = Choices(list(self._scopes), is_briefing=is_briefing)
        self.summary, self.preview = SummaryField(desk, timeline), PreviewPane()
        self.choices.ticks["summary"].setChecked(bool(self.summary.text()))
        self.choices.setFixedWidth(self.fontMetrics().horizontalAdvance("n" * 40))
        self.status = label(tone="muted", wrap=True)
        footer, closing = Panel("footer"), row(self.status, margin=3 * GAP // 2, grows=self.status)
        closing.addLayout(dialog_buttons(self, "Export…"))
        result = column(self.summary, self.preview, spacing=0, grows=self.preview)
        body = row(column(self.choices, STRETCH, margin=2 * GAP), result, spacing=0, grows=result)
        self.setLayout(column(body, footer, spacing=0))
        footer.setLayout(closing)  # Last, or the dialog never learns which button Return presses.
        room = self.screen().availableSize()
        self.resize(min(1100, room.width() - 10 * GAP), min(860, room.height() - 10 * GAP))
        self.restoreGeometry(preferences.recall_layout(_GEOMETRY))
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._render)
        self.choices.changed.connect(self._outdated)
        self.summary.changed.connect(self._outdated)
        self.choices.ticks["summary"].clicked.connect(self.summary.offer)
        self.summary.setVisible(self.choices.has_summary())
        self.is_current = False
        self.preview.say("", "Preparing the preview…")
        self._render()

    def _timeline(self) -> Timeline:
        return self._scopes[self.choices.scope.currentText()]

    def _options(self) -> ReportOptions | None:
        """None, with the reason in place of the preview, if the summary is too long."""
        try:
            return self.choices.options(self.summary.text())
        except TlsdeskError as error:
            self._rendered(error)
            return None

    def _outdated(self) -> None:
        self.summary.setVisible(self.choices.has_summary())
        self.is_current = False
        self.status.setText("Updating the preview…")
        self._pause.start()

    def _render(self) -> None:
        self._desk.jobs.forget(Lane.PREVIEW)
        if (options := self._options()) is None:
            return
        timeline, name, kept = self._timeline(), self.choices.format().name, self._kept
        across = self.width() - self.choices.width()
        ppi = 1.3 * across * self.devicePixelRatioF() / _INCHES_ACROSS.get(options.layout, 8.3)

        def work(workspace: Workspace, progress: Progress) -> Preview | TlsdeskError:
            try:
                return workspace.preview(
                    timeline, options, format=name, ppi=ppi, progress=progress, kept=kept
                )
            except TlsdeskError as error:
                return error

        self._desk.start("Previewing", work, self._rendered, Lane.PREVIEW)

    def _rendered(self, result: Preview | TlsdeskError) -> None:
        if self._pause.isActive():
            return
        self.is_current = True
        if isinstance(result, TlsdeskError):
            self.status.clear()
            self.preview.say("There is no preview", str(result))
            return
        name, said = self.choices.format().name, []
        if name == "pdf" and result.is_whole:
            said.append(f"{counted(len(result.pages), 'page')}.")
        if name in _LAID_OUT_BY:
            said.append(f"{_LAID_OUT_BY[name]} will lay out these contents in its own way.")
        if not result.is_whole:
            said.append("The preview shows only the first entries; the file has them all.")
        self.status.setText(" ".join(said))
        self.preview.show_preview(result)

    def accept(self) -> None:
        """The dialog stays until a file is chosen, so that cancelling there loses no choice."""
        chosen, timeline = self.choices.format(), self._timeline()
        # A timeline may be called after the very name that was edited out of it.
        is_edited = any(entry.edited for each in self._scopes.values() for entry in each.entries)
        name = self.choices.options().title or " ".join(
            filter(None, [timeline.topic, "" if is_edited else timeline.name, timeline.lang])
        )
        filters = [f"{chosen.label} (*{chosen.suffix})"]
        file_dialogs.ask_to_save(self, "Export timeline", name, filters, self.export_to)

    def export_to(self, path: Path) -> None:
        if (options := self._options()) is None:
            return
        timeline, chosen, kept = self._timeline(), self.choices.format(), self._kept
        # An extension that was typed outranks the list, or the file would not open.
        name = chosen.name if path.suffix and chosen.suffix.endswith(path.suffix.lower()) else None

        def work(workspace: Workspace, progress: Progress) -> None:
            workspace.export(timeline, path, options, format=name, progress=progress, kept=kept)

        self.summary.save(is_printed=bool(options.summary))
        self._desk.export_with(work, path)
        super().accept()

    def done(self, result: int) -> None:
        self._pause.stop()
        self.summary.save()
        self._desk.jobs.forget(Lane.PREVIEW)
        self.choices.remember()
        preferences.remember(_GEOMETRY, self.saveGeometry())
        super().done(result)


def _scopes(timeline: Timeline, shown: Sequence[Entry]) -> dict[str, Timeline]:
    def count(entries: Sequence[Entry]) -> int:
        return sum(entry.status != Status.REJECTED for entry in entries)

    whole = {f"All {count(timeline.entries):,}": timeline}
    if count(shown) in (0, count(timeline.entries)):
        return whole
    return {f"The {count(shown):,} now shown": replace(timeline, entries=tuple(shown)), **whole}
