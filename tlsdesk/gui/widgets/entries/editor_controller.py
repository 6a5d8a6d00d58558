"""Open an entry's editor in its row, and save what was typed however the analyst leaves it."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.timelines import Entry, Timeline, TimelineKind
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.unsaved_text import save_typed
from tlsdesk.gui.widgets.entries.editor import EntryEditor
from tlsdesk.gui.widgets.entries.entry_list import EntryList
from tlsdesk.workspace import Workspace

Result = TypeVar("Result")


class EditorController(QObject):
    changed = Signal()
    """The editor was opened or closed."""

    def __init__(self, desk: Desk, entries: EntryList, select: Callable[[int], None]) -> None:
        """`select` is given the id of an entry that was added."""
        super().__init__(entries)
        self._desk, self._list, self._select = desk, entries, select
        self.editor: EntryEditor | None = None
        self._timeline: Timeline | None = None
        desk.closing.connect(lambda: self.save(at_any_cost=True))

    def open(self, timeline: Timeline, row: int, field: str, near: date | None) -> None:
        entry = self._list.entries.entries[row]
        can_split = bool(entry.id) and timeline.kind == TimelineKind.GROUND_TRUTH
        editor = self.editor = EntryEditor(entry, timeline.lang, near, can_split=can_split)
        self._timeline = timeline
        editor.saving.connect(self.save)
        editor.splitting.connect(self._split)
        editor.cancelled.connect(self._close)
        self._list.place_editor(editor, row)
        getattr(editor, field).setFocus()
        if field == "date":
            editor.date.selectAll()
        self.changed.emit()

    def save(self, *, at_any_cost: bool = False) -> bool:
        """False if the editor stays open, because what was typed cannot be saved."""
        if (editor := self.editor) is None or (timeline := self._timeline) is None:
            return True
        if not editor.is_blank():
            if (new := editor.edited(at_any_cost=at_any_cost)) is None:
                return False
            old = editor.entry
            if not old.id:
                self._save(new, lambda w: w.add_entries(timeline.id, [new])[0], self._select)
            elif new != old:
                self._save(new, lambda w: _change(w, old, new), lambda _: None)
        self._close()
        return True

    def _save(
        self, new: Entry, work: Callable[[Workspace], Result], then: Callable[[Result], None]
    ) -> None:
        made = self._timeline
        assert made is not None
        typed = "\n".join(filter(None, (new.when.spelled("en"), new.text, new.note)))

        def checked(workspace: Workspace) -> Result:
            # In a file that was overwritten or restored, the ids may be those of other entries.
            held = (*workspace.timelines(), *workspace.briefings())
            if (made.id, made.created) not in ((t.id, t.created) for t in held):
                raise InputError("That timeline is no longer in the project")
            return work(workspace)

        save_typed(self._desk, typed, checked, then)

    def _split(self) -> None:
        if (editor := self.editor) and (new := editor.edited()):
            # Saving tidies the spaces, which moves the place.
            at, old = len(" ".join(editor.text_before_cursor().split())), editor.entry

            self._save(
                new,
                lambda w: _change(w, old, new),
                lambda _: self._desk.edit(lambda w: w.split_entry(new, at), self._select),
            )
            self._close()

    def _close(self) -> None:
        if editor := self.editor:
            self.editor = None
            self._list.setFocus()
            self._list.place_editor(None)
            editor.hide()
            editor.deleteLater()
            self.changed.emit()


def _change(workspace: Workspace, old: Entry, new: Entry) -> None:
    """Only what was changed here, since the row may have been behind the project."""
    workspace.edit_entry(
        old,
        text=None if new.text == old.text else new.text,
        when=None if new.when == old.when else new.when,
        note=None if new.note == old.note else new.note,
    )
