"""What can be done to whichever timeline is on show, a draft or a ground truth."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tlsdesk.domain.timeline.timelines import Timeline
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.export.clipboard import copy_entries
from tlsdesk.gui.dialogs.export.dialog import ExportDialog
from tlsdesk.gui.dialogs.names import NamingDialog
from tlsdesk.gui.dialogs.unsaved_text import save_typed
from tlsdesk.gui.widgets.entries.pane import EntryPane
from tlsdesk.gui.widgets.entries.rewriting import Rewriting


def add_timeline_actions(desk: Desk, pane: EntryPane, view: QWidget | None) -> None:
    """The pane's timeline is exported while `view` is shown. With none, while no other is."""

    def on_timeline(run: Callable[[Timeline], object]) -> Callable[[], object]:
        return lambda: pane.timeline and run(pane.timeline)

    def rename(timeline: Timeline) -> None:
        def save(_: str, name: str) -> None:
            save_typed(desk, name, lambda workspace: workspace.rename_timeline(timeline.id, name))

        NamingDialog(pane, f"Rename the {timeline.kind}", "Rename", save, (), timeline.name).open()

    def delete(timeline: Timeline) -> None:
        is_latest = desk.workspace.runs(timeline.id)[0].id == timeline.id
        said = f"The {timeline.kind if is_latest else 'run'} is deleted. Undo brings it back."
        pane.editing.save(at_any_cost=True)
        desk.edit(
            lambda w: w.delete_timeline(timeline.id, all_runs=is_latest),
            lambda _: desk.noted.emit(said),
        )

    def export(timeline: Timeline) -> None:
        if pane.editing.editor is None:
            ExportDialog(desk, timeline, pane.entries).open()
        elif pane.editing.save():
            # Edits end in order, so after this one the timeline holds what was typed.
            desk.edit(lambda _: None, lambda _: export(pane.timeline or timeline))

    def copy(timeline: Timeline) -> None:
        copy_entries(desk, timeline, pane.chosen())

    section = partial(desk.actions.section, when=lambda: pane.timeline)
    add = section("exports", view=view).add
    add("export", "&Export timeline…", on_timeline(export), "Ctrl+E", "export", order=-1)
    add = section("entry", view=pane).add
    add("copy_entries", "Co&py with citations", on_timeline(copy), "Ctrl+Shift+C", order=1)
    rewriting = Rewriting(desk, pane)
    add = section("entry", when=pane.has_chosen, keys_in=pane).add
    add("rewrite", "Rewrite with &your language model", lambda: rewriting.start(pane.chosen()), "Y")
    add = section("timelines", view=pane).add
    add("rename_timeline", "&Rename this timeline…", on_timeline(rename))
    add("delete_timeline", "D&elete this timeline", on_timeline(delete))
