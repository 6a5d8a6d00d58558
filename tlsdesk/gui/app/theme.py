"""A theme is a few named colours over Fusion."""

import tomllib
from string import Template
from typing import Any

import qtawesome
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from tlsdesk.domain.colours import colour_of_language
from tlsdesk.workspace import RESOURCES

GAP = 8
"""Every margin and space is a multiple of this, or half of it."""

THEME_CHOICES = {"system": "Follow the s&ystem", "light": "&Light", "dark": "&Dark"}

_THEMES = RESOURCES / "themes"
_Role = QPalette.ColorRole
_PALETTE = {
    "window": (_Role.Window, _Role.AlternateBase),
    "surface": (_Role.Base, _Role.Button, _Role.ToolTipBase),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "border": (_Role.Mid, _Role.Dark),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
}

_colours: dict[str, Any] = {}


def apply_colours(application: QApplication, choice: str) -> None:
    """`choice` is "light", "dark" or "system"."""
    if choice not in ("light", "dark"):
        is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        choice = "dark" if is_dark else "light"
    _colours.update(tomllib.loads((_THEMES / f"{choice}.toml").read_text(encoding="utf-8")))
    palette = QPalette(colour("surface"), colour("window"))
    for name, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, colour(name))
    for role in _PALETTE["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("muted"))
    if not application.styleSheet():
        application.setStyle("Fusion")
    application.setPalette(palette)
    _colours["tick"] = (_THEMES / f"tick-{choice}.svg").as_posix()


def apply_style_sheet(application: QApplication) -> None:
    """In the colours last applied."""
    sheet = (_THEMES / "widgets.qss").read_text(encoding="utf-8")
    application.setStyleSheet(Template(sheet).safe_substitute(_colours))


def colour(name: str) -> QColor:
    return QColor(_colours[name])


def language_colour(lang: str) -> QColor:
    return QColor(colour_of_language(lang, _colours["languages"]))


def icon(name: str, tone: str = "text") -> QIcon:
    made: QIcon = qtawesome.icon(f"ph.{name}", color=colour(tone), color_disabled=colour("muted"))
    return made


def font(scale: float = 1.0, *, bold: bool = False) -> QFont:
    scaled = QApplication.font()
    scaled.setPointSizeF(scaled.pointSizeF() * scale)
    if bold:
        scaled.setWeight(QFont.Weight.DemiBold)
    return scaled
