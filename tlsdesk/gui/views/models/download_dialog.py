"""Ask what to download. Nothing is sent until the analyst presses Download."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import STRETCH, Dialog, column, dialog_buttons, label, row
from tlsdesk.gui.widgets.fields import language_box


class DownloadDialog(Dialog):
    def __init__(
        self, parent: QWidget, source: str, target: str, then: Callable[[str], None]
    ) -> None:
        super().__init__(parent, "Download a model")
        self.translation = QRadioButton("Translation, from the Argos index")
        self.translation.setChecked(True)
        self.source, self.target = language_box("From", source), language_box("To", target)
        self.encoder = QRadioButton("A sentence encoder, from Hugging Face")
        self.name = QLineEdit("distiluse")
        self.name.setAccessibleName("Encoder")
        self.name.textEdited.connect(lambda: self.encoder.setChecked(True))
        for box in (self.source, self.target):
            box.activated.connect(lambda: self.translation.setChecked(True))
        advice = "distiluse is recommended (540 MB). For another, give its name as owner/model."
        self.setLayout(
            column(
                column(self.translation, row(self.source, label("into"), self.target, STRETCH)),
                column(self.encoder, self.name, label(advice, tone="muted")),
                label("This uses the network. No article is sent.", tone="muted"),
                dialog_buttons(self, "Download"),
                margin=2 * GAP,
                spacing=2 * GAP,
            )
        )
        self.accepted.connect(lambda: then(self._request()))

    def _request(self) -> str:
        if self.encoder.isChecked():
            return self.name.text().strip() or "distiluse"
        return f"{self.source.currentData()}-{self.target.currentData()}"
