"""The numbers of the research methods, as Timeline and Compare both ask for them."""

from PySide6.QtWidgets import QDoubleSpinBox

from tlsdesk.domain.timeline.methods import Method


def threshold_box() -> QDoubleSpinBox:
    return QDoubleSpinBox(decimals=1, maximum=10_000, value=Method().threshold)


def ratio_box() -> QDoubleSpinBox:
    box = QDoubleSpinBox(decimals=1, minimum=0.5, maximum=1000, singleStep=0.5)
    box.setSpecialValueText("Off")
    return box


def ratio_of(box: QDoubleSpinBox) -> float | None:
    return box.value() if box.value() >= 1 else None
