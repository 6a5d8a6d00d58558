"""Create, rename and delete topics."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QWidget

from tlsdesk.gui.actions.action import Actions
from tlsdesk.gui.app.desk import Desk, Message
from tlsdesk.gui.dialogs.edit_dialog import EditDialog, form
from tlsdesk.gui.widgets.basics import label
from tlsdesk.workspace import Topic, Workspace


class TopicNameDialog(EditDialog):
    """Once it is saved, the desk turns to the topic."""

    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        verb: str,
        advice: str,
        name: str,
        save: Callable[[Workspace, str], Topic],
    ) -> None:
        super().__init__(parent, desk, f"{verb} topic")
        self._save = save
        self.name = QLineEdit(name)
        self.name.selectAll()
        self.lay_out(verb, label(advice, tone="muted", wrap=True), form({"Name": self.name}))

    def work(self) -> Callable[[Workspace], Topic]:
        name, save = self.name.text(), self._save
        return lambda workspace: save(workspace, name)

    def saved(self, result: Topic) -> None:
        self._desk.refresh(result.name)


class TopicActions(QObject):
    def __init__(self, parent: QWidget, desk: Desk, actions: Actions) -> None:
        super().__init__(parent)
        self._parent, self._desk, self._actions = parent, desk, actions
        handlers = {
            "new_topic": self._create,
            "rename_topic": self._rename,
            "delete_topic": self._delete,
        }
        self.all = [actions[name] for name in handlers]
        for name, handler in handlers.items():
            actions[name].triggered.connect(handler)
        desk.changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        for action in self.all:
            action.setEnabled(self._desk.topic is not None)
        self._actions["new_topic"].setEnabled(self._desk.is_open)

    def _create(self) -> None:
        advice = "It starts empty. Give it keywords, then collect or import its articles."
        dialog = TopicNameDialog(
            self._parent, self._desk, "Create", advice, "", Workspace.create_topic
        )
        dialog.accepted.connect(self._actions["keywords"].trigger)
        dialog.open()

    def _rename(self) -> None:
        if topic := self._desk.topic:
            TopicNameDialog(
                self._parent,
                self._desk,
                "Rename",
                "A folder with the old name would be imported as a new topic.",
                topic.name,
                lambda workspace, name: workspace.rename_topic(topic.name, name),
            ).open()

    def _delete(self) -> None:
        if topic := self._desk.topic:
            jobs = [job for job in self._desk.jobs.all() if job.topic == topic.name]
            self._desk.jobs.forget_jobs(jobs)
            stopped = (f" {title} was stopped." for title in dict.fromkeys(j.title for j in jobs))
            said = Message(
                f"{topic.name} is deleted, with its keywords and timelines; Undo brings them back. "
                f"Its articles stay in the project.{''.join(stopped)}"
            )
            self._desk.edit(
                partial(Workspace.delete_topic, topic=topic.name),
                lambda _: self._desk.message.emit(said),
            )
