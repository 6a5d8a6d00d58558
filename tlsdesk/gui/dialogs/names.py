"""Ask for the name of a topic, or the name and language of a timeline."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.dialogs.edit_dialog import EditDialog, form
from tlsdesk.gui.widgets.basics import Dialog, column, dialog_buttons, label
from tlsdesk.gui.widgets.fields import offer_languages
from tlsdesk.workspace import Topic, Workspace


class TopicNameDialog(EditDialog):
    """Once it is saved, the desk turns to the topic."""

    def __init__(
        self,
        desk: Desk,
        verb: str,
        advice: str,
        name: str,
        save: Callable[[Workspace, str], Topic],
    ) -> None:
        super().__init__(desk, f"{verb} topic")
        self._save = save
        self.name = QLineEdit(name)
        self.name.selectAll()
        self.lay_out(verb, label(advice, tone="muted", wrap=True), form({"Name": self.name}))

    def work(self) -> Callable[[Workspace], Topic]:
        name, save = self.name.text(), self._save
        return lambda workspace: save(workspace, name)

    def saved(self, result: Topic) -> None:
        self._desk.refresh(result.name)


class NamingDialog(Dialog):
    """With no languages it asks only for a name; with no name, only for a language."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        verb: str,
        then: Callable[[str, str], object],
        languages: Sequence[str] = (),
        name: str | None = None,
    ) -> None:
        super().__init__(parent, title)
        self.lang = QComboBox()
        offer_languages(self.lang, languages)
        self.name = QLineEdit(name or "", placeholderText="Optional", maxLength=100)
        fields: dict[str, QWidget] = {"Language": self.lang} if languages else {}
        fields |= {} if name is None else {"Name": self.name}
        self.setLayout(
            column(form(fields), dialog_buttons(self, verb), margin=2 * GAP, spacing=2 * GAP)
        )
        self.setMinimumWidth(48 * GAP)
        self.accepted.connect(lambda: then(self.lang.currentData(), self.name.text()))
