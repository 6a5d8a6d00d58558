"""Small widgets that the views share. None of them ever reads text as markup."""

import html
from collections.abc import Callable, Sequence
from datetime import datetime

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from tlsdesk.gui.app import preferences, theme
from tlsdesk.gui.app.theme import GAP

STRETCH = None
_Item = QWidget | QLayout | None


def label(
    text: str = "", *, scale: float = 1, bold: bool = False, tone: str = "", wrap: bool = False
) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setFont(theme.font(scale, bold=bold))
    made.setProperty("tone", tone)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(1)  # Or one long word would widen the window.
    return made


def local_time(utc: str) -> str:
    return f"{datetime.fromisoformat(utc).astimezone():%d %b %Y %H:%M:%S}"


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so give it markup that says only this text."""
    return f"<p>{html.escape(text)}</p>"


def row(*items: _Item, margin: int = 0, spacing: int = GAP, grows: _Item = None) -> QBoxLayout:
    """`grows` is the item that takes the spare room."""
    return _filled(QHBoxLayout(), items, margin, spacing, grows)


def column(*items: _Item, margin: int = 0, spacing: int = GAP, grows: _Item = None) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing, grows)


def thin(bar: QBoxLayout) -> QBoxLayout:
    """For a bar that leaves as much height as it can to a list."""
    bar.setContentsMargins(GAP, GAP // 2, GAP, GAP // 2)
    return bar


def _filled(
    layout: QBoxLayout, items: Sequence[_Item], margin: int, spacing: int, grows: _Item
) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item, item is grows)
        else:
            layout.addWidget(item, item is grows)
    return layout


def stack(*pages: QWidget) -> QStackedWidget:
    made = QStackedWidget()
    for page in pages:
        made.addWidget(page)
    return made


class Problem(QLabel):
    """Why the fields beside it cannot be used. It takes no room while nothing is wrong."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("tone", "error")
        self.setMinimumWidth(1)
        self.hide()

    def say(self, problem: object) -> None:
        self.setText(str(problem))
        self.setVisible(bool(self.text()))


class Panel(QWidget):
    """A widget that the style sheet paints by its name."""

    def __init__(self, name: str = "", layout: QLayout | None = None) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        if layout:
            self.setLayout(layout)


class Dialog(QDialog):
    """It is deleted once closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


class Button(QPushButton):
    """Its icon follows the theme."""

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        icon: str = "",
        *,
        primary: bool = False,
    ) -> None:
        super().__init__(text.replace("&", "&&"))
        self._icon = icon
        self.setProperty("primary", primary)
        self._draw_icon()
        if on_click:
            self.clicked.connect(lambda: on_click())

    @classmethod
    def for_action(cls, action: QAction, text: str = "", *, primary: bool = False) -> "Button":
        button = cls(
            text or action.text().replace("&", ""), action.trigger, action.data(), primary=primary
        )
        button.setToolTip(action.toolTip())
        button.setEnabled(action.isEnabled())
        action.enabledChanged.connect(button.setEnabled)
        return button

    @classmethod
    def for_key(cls, action: QAction, text: str) -> "Button":
        """It names the action's key, and leaves the focus in the list where that works."""
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        button = cls.for_action(action, f"{text} ({key})")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._draw_icon()
        super().changeEvent(event)

    def _draw_icon(self) -> None:
        if self._icon:
            self.setIcon(
                theme.icon(self._icon, "on_accent" if self.property("primary") else "text")
            )


class EmptyState(Panel):
    """Says why there is nothing here, and what to do next."""

    def __init__(self, *buttons: QWidget) -> None:
        super().__init__("page")
        self.heading = label(scale=1.3, bold=True, wrap=True)
        self._advice = label(tone="muted", wrap=True)
        for text in (self.heading, self._advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._buttons = Panel(layout=row(STRETCH, *buttons, STRETCH, margin=GAP))
        self.setLayout(
            column(STRETCH, self.heading, self._advice, self._buttons, STRETCH, margin=4 * GAP)
        )

    def say(self, heading: str, advice: str, *, with_buttons: bool = False) -> None:
        self.heading.setText(heading)
        self._advice.setText(advice)
        self._buttons.setVisible(with_buttons)


def remembered_splitter(
    key: str, left: QWidget, right: QWidget, sizes: Sequence[int] = (600, 450)
) -> QSplitter:
    splitter = QSplitter()
    splitter.setHandleWidth(1)
    splitter.setChildrenCollapsible(False)
    splitter.addWidget(left)
    splitter.addWidget(right)
    splitter.setSizes(list(sizes))
    splitter.restoreState(preferences.recall_layout(key))
    splitter.splitterMoved.connect(lambda: preferences.remember(key, splitter.saveState()))
    return splitter


def dialog_buttons(dialog: QDialog, verb: str) -> QBoxLayout:
    accept = Button(verb, dialog.accept, primary=True)
    accept.setDefault(True)
    return row(STRETCH, Button("Cancel", dialog.reject), accept)
