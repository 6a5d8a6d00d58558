"""Save the file or page that an article was read from."""

from pathlib import PurePath

from PySide6.QtWidgets import QWidget

from tlsdesk.domain.corpus.documents import Capture
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.dialogs import file_dialogs
from tlsdesk.gui.jobs.runner import Lane


def ask_to_save_original(parent: QWidget, desk: Desk, article_id: int) -> None:
    def ask(capture: Capture | None) -> None:
        if capture is None:
            text = "This article's original was not kept. Importing its file again brings it."
            desk.say(text, "notice")
            return
        name = PurePath(capture.name)
        said = f"Saved as captured at {capture.captured}, with SHA-256 {capture.sha256}."
        file_dialogs.ask_to_save(
            parent,
            "Save the original",
            name.stem,
            [f"The original (*{name.suffix})"],
            lambda path: desk.start(
                "Saving the original",
                lambda workspace, _: workspace.export_original(article_id, path),
                lambda _: desk.say(said),
                Lane.REPORTING,
            ),
        )

    desk.start("Reading", lambda workspace, _: workspace.capture(article_id), ask, Lane.REPORTING)
