"""Rename a name, merge it with another, or split it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from tlsdesk.domain.corpus.names import LONGEST_NAME
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.edit_dialog import EditDialog, form
from tlsdesk.gui.widgets.basics import label
from tlsdesk.workspace import Name, Workspace


class RenameDialog(EditDialog):
    def __init__(self, desk: Desk, name: Name, then: Callable[[str], object]) -> None:
        super().__init__(desk, "Rename")
        self._name, self._then = name, then
        self.name = QLineEdit(name.name, maxLength=LONGEST_NAME, placeholderText="As it was found")
        self.name.selectAll()
        advice = "For lists, maps and searches. Translations have spellings of their own."
        self.lay_out("Rename", label(advice, tone="muted", wrap=True), form({"Name": self.name}))

    def work(self) -> Callable[[Workspace], str]:
        name, new = self._name, self.name.text().strip()

        def rename(workspace: Workspace) -> str:
            workspace.rename_name(name, new)
            return new

        return rename

    def saved(self, result: str) -> None:
        self._then(result or self._name.name)


class MergeDialog(EditDialog):
    """For two names that no one list shows together."""

    def __init__(self, desk: Desk, name: Name) -> None:
        super().__init__(desk, "Merge")
        self._name = name
        self.other = QLineEdit(maxLength=LONGEST_NAME, placeholderText="Any of its spellings")
        advice = label(f"{name.name} becomes a spelling of another name.", tone="muted", wrap=True)
        self.lay_out("Merge", advice, form({"Merge into": self.other}))

    def work(self) -> Callable[[Workspace], None]:
        name, typed, desk = self._name, self.other.text(), self._desk
        other = desk.workspace.find_name(typed, desk.topic_name, as_stored=True)
        if other is None or other.id == name.id:
            raise InputError(f"No other name is spelled '{typed}'")
        return lambda workspace: workspace.merge_names([other, name])


class SplitDialog(EditDialog):
    def __init__(self, desk: Desk, name: Name) -> None:
        super().__init__(desk, "Split")
        self._name = name
        self.spellings = QListWidget()
        self.spellings.setAccessibleName("Spellings")
        for spelling, count in name.spellings.items():
            item = QListWidgetItem(f"{spelling} · {counted(count, 'mention')}", self.spellings)
            item.setCheckState(Qt.CheckState.Unchecked)
        self.spellings.setCurrentRow(0)
        advice = f"Tick the spellings that are not {name.name}. They become one new name."
        self.lay_out("Split", label(advice, tone="muted", wrap=True), self.spellings)

    def work(self) -> Callable[[Workspace], None]:
        name = self._name
        ticked = [
            spelling
            for row, spelling in enumerate(name.spellings)
            if self.spellings.item(row).checkState() == Qt.CheckState.Checked
        ]
        return lambda workspace: workspace.split_name(name, ticked)
