"""The steps of an import, from the chosen paths to the message that ends it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tlsdesk.domain.corpus.imports import Choices, ImportReport, TablePreview
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs.imports.day_order import DayOrderDialog
from tlsdesk.gui.dialogs.imports.review import ReviewDialog
from tlsdesk.gui.dialogs.imports.table_preview import PreviewDialog
from tlsdesk.gui.jobs.runner import Kind
from tlsdesk.workspace import Progress, Workspace
from tlsdesk.workspace.files import preview_tables

_KINDS = {
    "Saved pages": "html htm xhtml mhtml mht warc",
    "Documents and e-mail": "pdf docx odt rtf txt eml mbox",
    "Scans and screenshots": "pdf png jpg jpeg tif tiff webp bmp",
    "Tables": "csv tsv xlsx xls ods json jsonl ndjson",
    "Posts": "json jsonl js car html",
    "Feeds, database exports and TimeML": "xml rss atom ris tml html txt docx rtf pdf",
    "Archives": "zip gz tar tgz",
    "tlsdesk projects": "tlsdesk",
}
FILTERS = [
    f"{kind} ({' '.join(f'*.{suffix}' for suffix in dict.fromkeys(suffixes.split()))})"
    for kind, suffixes in {
        "Everything that tlsdesk reads": " ".join(_KINDS.values()),
        **_KINDS,
    }.items()
] + ["All files (*)"]


def import_paths(desk: Desk, paths: Sequence[Path]) -> None:
    """With no project open, one is made in the analyst's documents."""
    if desk.is_open or desk.open_new(paths[0].name.partition(".")[0]):
        _Import(desk, paths).begin()


class _Import:
    def __init__(self, desk: Desk, paths: Sequence[Path]) -> None:
        self._desk, self._paths = desk, paths
        self._choices = Choices(loose_topic=desk.topic.name if desk.topic else None)

    def begin(self) -> None:
        def work(workspace: Workspace, progress: Progress) -> list[TablePreview] | ImportReport:
            previews = preview_tables(self._paths, self._choices, progress)
            return previews or workspace.import_with(self._paths, self._choices, progress)

        def done(outcome: list[TablePreview] | ImportReport) -> None:
            if isinstance(outcome, ImportReport):
                self._imported(outcome)
                return
            is_loose = all(path.is_file() for path in self._paths)
            topic = self._choices.loose_topic if is_loose else None
            names = [held.name for held in self._desk.topics]
            dialog = PreviewDialog(self._desk.window, outcome, names, topic)
            dialog.accepted.connect(lambda: self._import(dialog.choices(self._choices)))
            self._desk.opened.connect(dialog.reject)
            dialog.open()

        self._desk.start("Importing", work, done, kind=Kind.IMPORT)

    def _import(self, choices: Choices, earlier: ImportReport | None = None) -> None:
        self._choices = choices
        self._desk.start(
            "Importing",
            lambda workspace, progress: workspace.import_with(self._paths, choices, progress),
            lambda report: (
                self._say(earlier.finished_by(report)) if earlier else self._imported(report)
            ),
            kind=Kind.IMPORT,
        )

    def _imported(self, report: ImportReport) -> None:
        self._say(report)
        if report.questions:
            dialog = DayOrderDialog(self._desk.window, report.questions)
            dialog.accepted.connect(
                lambda: self._import(
                    replace(self._choices, day_first_by_file=dialog.answers()), report
                )
            )
            self._desk.opened.connect(dialog.reject)
            dialog.open()

    def _say(self, report: ImportReport) -> None:
        desk = self._desk
        stays = desk.topic is not None and desk.topic.name in report.topics
        show = desk.read_again if report.changed_anything else desk.refresh
        show(None if stays or not report.topics else report.topics[0])
        if report.conflicts and not (report.failed or report.skipped or report.held):
            pick = desk.actions["conflicts"].trigger
            desk.message.emit(
                Message(f"{report}.", "notice", go_on=pick, go_on_label="Pick versions…")
            )
        elif report.failed or report.skipped or report.undated or report.held:
            review = partial(self._review, report, desk.workspace)
            desk.message.emit(Message(f"{report}.", "notice", go_on=review, go_on_label="Review…"))
        else:
            desk.say(f"{report}.")

    def _review(self, report: ImportReport, workspace: Workspace) -> None:
        if self._desk.is_open and self._desk.workspace is workspace:
            ReviewDialog(self._desk.window, self._desk, report).show()
