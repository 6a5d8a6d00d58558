"""Create, rename and delete topics."""

from functools import partial

from PySide6.QtGui import QAction

from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs.names import TopicNameDialog
from tlsdesk.workspace import Workspace


def add_topic_actions(desk: Desk) -> list[QAction]:
    add, create = desk.actions.section("topics", lambda: desk.topic).add, partial(_create, desk)
    return [
        add("new_topic", "&New topic…", create, "Ctrl+Shift+N", "plus", when=lambda: desk.is_open),
        add("rename_topic", "Rena&me topic…", partial(_rename, desk)),
        add("delete_topic", "&Delete topic", partial(_delete, desk)),
    ]


def _create(desk: Desk) -> None:
    advice = "It starts empty. Give it keywords, then collect or import its articles."
    dialog = TopicNameDialog(desk, "Create", advice, "", Workspace.create_topic)
    dialog.accepted.connect(desk.actions["keywords"].trigger)
    dialog.open()


def _rename(desk: Desk) -> None:
    if topic := desk.topic:
        advice = "A folder with the old name would be imported as a new topic."
        TopicNameDialog(
            desk, "Rename", advice, topic.name, lambda w, name: w.rename_topic(topic.name, name)
        ).open()


def _delete(desk: Desk) -> None:
    if topic := desk.topic:
        jobs = [job for job in desk.jobs.all() if job.topic == topic.name]
        desk.jobs.forget_jobs(jobs)
        stopped = (f" {title} was stopped." for title in dict.fromkeys(job.title for job in jobs))
        said = (
            f"{topic.name} is deleted, with its keywords and timelines; Undo brings them back. "
            f"Its articles stay in the project.{''.join(stopped)}"
        )
        desk.edit(lambda workspace: workspace.delete_topic(topic.name), lambda _: desk.say(said))
