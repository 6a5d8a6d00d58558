"""The research methods, behind Options and then Research methods."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from tlsdesk.domain.timeline.methods import CHOICES, GRAPH_RANKERS, TF_IDF, WORD_SUMMARIZERS, Method
from tlsdesk.gui.app.installed_models import InstalledModels
from tlsdesk.gui.widgets.basics import STRETCH, Panel, column, row
from tlsdesk.gui.widgets.fields import captioned
from tlsdesk.gui.widgets.method_boxes import ratio_box, threshold_box

_CAPTIONS = {
    "strategy": "Strategy",
    "date_ranker": "Date ranker",
    "edge_weight": "Edges",
    "candidates": "Candidates",
    "summarizer": "Summarizer",
    "encoder": "Encoder",
}


class MethodFields(Panel):
    changed = Signal()

    def __init__(self, models: InstalledModels) -> None:
        super().__init__()
        self._models = models
        self.boxes = {
            part: QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
            for part in _CAPTIONS
        }
        for part, choices in CHOICES.items():
            self.boxes[part].addItems(list(choices))
            self.boxes[part].currentTextChanged.connect(self._enable)
        self.threshold, self.ratio = threshold_box(), ratio_box()
        field = {part: captioned(_CAPTIONS[part], box) for part, box in self.boxes.items()}
        self.setLayout(
            column(
                row(
                    *field["strategy"],
                    *field["date_ranker"],
                    *field["edge_weight"],
                    *captioned("Threshold", self.threshold),
                    STRETCH,
                ),
                row(
                    *field["candidates"],
                    *field["summarizer"],
                    *field["encoder"],
                    *captioned("Compression ratio", self.ratio),
                    STRETCH,
                ),
            )
        )
        self.show_method(Method())
        for box in self.boxes.values():
            box.activated.connect(lambda: self.changed.emit())
        models.changed.connect(lambda: self.show_method(self.method()))

    def show_method(self, method: Method) -> None:
        self.boxes["encoder"].clear()
        self.boxes["encoder"].addItems(
            list(dict.fromkeys([*self._models.stock.encoders, TF_IDF, method.encoder]))
        )
        for part, box in self.boxes.items():
            box.setCurrentText(getattr(method, part))
        self.threshold.setValue(method.threshold)
        self._enable()
        self.changed.emit()

    def method(self) -> Method:
        parts = {part: box.currentText() for part, box in self.boxes.items()}
        return Method(threshold=self.threshold.value(), **parts)

    def _enable(self) -> None:
        is_on_graph = self.boxes["date_ranker"].currentText() in GRAPH_RANKERS
        self.boxes["edge_weight"].setEnabled(is_on_graph)
        self.threshold.setEnabled(is_on_graph)
        self.boxes["encoder"].setEnabled(
            self.boxes["summarizer"].currentText() not in WORD_SUMMARIZERS
        )
