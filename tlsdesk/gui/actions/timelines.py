"""What can be done to whichever timeline is on show, a draft or a ground truth."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tlsdesk.domain.timeline.timelines import Timeline
from tlsdesk.gui.actions.action import Handler
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.export import copy_entries, export_timeline
from tlsdesk.gui.dialogs.unsaved_text import save_typed
from tlsdesk.gui.entries.pane import EntryPane
from tlsdesk.gui.views.truth.dialogs import NamingDialog


def timeline_handlers(
    window: QWidget, desk: Desk, pane: Callable[[], EntryPane]
) -> dict[str, Handler]:
    def on_timeline(run: Callable[[Timeline], object], *, must_see: bool = True) -> Handler:
        return Handler(
            lambda: (shown := pane().timeline) and run(shown),
            lambda: pane().timeline and (pane().isVisible() or not must_see),
        )

    def rename(timeline: Timeline) -> None:
        def save(_: str, name: str) -> None:
            save_typed(desk, name, lambda workspace: workspace.rename_timeline(timeline.id, name))

        NamingDialog(
            window, f"Rename the {timeline.kind}", "Rename", save, (), timeline.name
        ).open()

    def delete(timeline: Timeline) -> None:
        said = f"The {timeline.kind} is deleted. Undo brings it back."
        pane().editing.save(at_any_cost=True)
        desk.edit(lambda w: w.delete_timeline(timeline.id), lambda _: desk.noted.emit(said))

    def export(timeline: Timeline) -> None:
        if pane().editing.editor is None:
            export_timeline(desk, window, timeline, pane().entries)
        elif pane().editing.save():
            # Edits end in order, so after this one the timeline holds what was typed.
            desk.edit(lambda _: None, lambda _: export(pane().timeline or timeline))

    return {
        "export": on_timeline(export, must_see=False),
        "copy_entries": on_timeline(lambda shown: copy_entries(desk, shown, pane().chosen())),
        "rename_timeline": on_timeline(rename),
        "delete_timeline": on_timeline(delete),
    }
