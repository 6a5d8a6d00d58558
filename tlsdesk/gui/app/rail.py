"""The navigation rail: the topic, and a button for each view."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QSizePolicy, QToolButton

from tlsdesk.domain.wording import counted
from tlsdesk.gui.app import theme
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, column, label, row, tooltip


class Rail(Panel):
    def __init__(self, desk: Desk, views: list[QAction], on_topics: list[QAction]) -> None:
        super().__init__("rail")
        self._desk, self._views = desk, views
        self.topics = QComboBox(placeholderText="None yet")
        self.topics.setAccessibleName("Topic")
        self.topics.textActivated.connect(desk.refresh)
        self._size = label(tone="muted")
        self.topic_menu = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.topic_menu.setAccessibleName("Create, rename or delete a topic")
        self.topic_menu.setToolTip(self.topic_menu.accessibleName())
        self.topic_menu.setStyleSheet(
            "QToolButton { padding: 2px } ::menu-indicator { image: none }"
        )
        self.topic_menu.addActions(on_topics)
        heading = row(label("Topic", tone="muted"), STRETCH, self.topic_menu)
        self.buttons = {action.objectName(): self._view_button(action) for action in views}
        self.setLayout(
            column(
                column(heading, self.topics, self._size, spacing=GAP // 2),
                column(*self.buttons.values(), spacing=GAP // 4),
                STRETCH,
                Button.for_action(desk.actions["import_folder"], "Import…"),
                margin=3 * GAP // 2,
                spacing=2 * GAP,
            )
        )
        self.setFixedWidth(self.fontMetrics().averageCharWidth() * 24 + 3 * GAP)
        self._draw_icons()
        desk.changed.connect(self._show_topics)

    def _view_button(self, action: QAction) -> QToolButton:
        button = QToolButton()
        button.setDefaultAction(action)
        button.setIconSize(QSize(20, 20))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        return button

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._draw_icons()
        super().changeEvent(event)

    def _draw_icons(self) -> None:
        self.topic_menu.setIcon(theme.icon("dots-three-bold"))
        for action in self._views:
            action.setIcon(theme.icon(action.data()))

    def _show_topics(self) -> None:
        topic = self._desk.topic
        self.topics.clear()
        self.topics.addItems([each.name for each in self._desk.topics])
        self.topics.setEnabled(topic is not None)
        self.topics.setCurrentIndex(self._desk.topics.index(topic) if topic else -1)
        self.topics.setToolTip(tooltip(topic.name) if topic else "")
        self._size.setText(counted(topic.article_count if topic else 0, "article"))
