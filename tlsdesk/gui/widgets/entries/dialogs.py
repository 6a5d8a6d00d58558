"""Tag the chosen entries, or copy them to another timeline."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QLineEdit

from tlsdesk.domain.timeline.timelines import Entry, Timeline, TimelineHeader, tidy_tags
from tlsdesk.domain.wording import listed
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.edit_dialog import EditDialog, form
from tlsdesk.gui.widgets.basics import label
from tlsdesk.gui.widgets.fields import describe_timeline
from tlsdesk.workspace import Workspace

_TAGS_NAMED = 20


class TagDialog(EditDialog):
    """It shows the tags that all the entries have, and leaves their others alone."""

    def __init__(self, desk: Desk, timeline: Timeline, chosen: Sequence[Entry]) -> None:
        super().__init__(desk, "Tags")
        self._chosen = chosen
        self._shared = [tag for tag in chosen[0].tags if all(tag in e.tags for e in chosen)]
        self.tags = QLineEdit(", ".join(self._shared), placeholderText="Separated by commas")
        used = tidy_tags(tag for entry in timeline.entries for tag in entry.tags)[:_TAGS_NAMED]
        advice = "Tags are never exported." + f" In use: {listed(used)}." * bool(used)
        self.lay_out("Save", form({"Tags": self.tags}), label(advice, tone="muted", wrap=True))

    def work(self) -> Callable[[Workspace], None]:
        chosen, typed, shared = self._chosen, self.tags.text(), self._shared
        return lambda workspace: workspace.tag_entries(chosen, [typed], remove=shared)


class CopyDialog(EditDialog):
    def __init__(
        self, desk: Desk, others: Sequence[TimelineHeader], chosen: Sequence[Entry]
    ) -> None:
        super().__init__(desk, "Copy to another timeline")
        self._chosen = chosen
        self.timeline = QComboBox()
        for header in others:
            self.timeline.addItem(describe_timeline(header), header.id)
        advice = (
            "A line there that stands on the same sentence takes this wording; else it is added. "
            "Verdicts, notes and tags stay here."
        )
        self.lay_out("Copy", form({"To": self.timeline}), label(advice, tone="muted", wrap=True))

    def work(self) -> Callable[[Workspace], None]:
        chosen, timeline_id = self._chosen, self.timeline.currentData()
        return lambda workspace: workspace.copy_entries(chosen, timeline_id)
