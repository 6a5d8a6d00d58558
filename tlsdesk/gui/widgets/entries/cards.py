"""A short list of sentences, each with a caption and buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QScrollArea, QWidget

from tlsdesk.domain.languages import is_right_to_left
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import STRETCH, Button, Panel, column, label, row
from tlsdesk.gui.widgets.entries.captions import provenance
from tlsdesk.gui.widgets.tables import RowsView

_LONGEST_SHOWN = 1000
_MOST_ROWS_SHOWN = 10


class Table(NamedTuple):
    columns: dict[str, str]
    """As `RowsView` takes them."""
    rows: Sequence[Sequence[str]]
    open: Callable[[int], object]


class Card(NamedTuple):
    caption: str
    sentence: Entry | None
    """A quotation, or its translation."""
    buttons: dict[str, Callable[[], object]]
    table: Table | None = None


def _prose(text: str, lang: str, tone: str = "") -> QLabel:
    made = label(text[:_LONGEST_SHOWN], tone=tone, wrap=True)
    side = Qt.AlignmentFlag.AlignRight if is_right_to_left(lang) else Qt.AlignmentFlag.AlignLeft
    made.setAlignment(side | Qt.AlignmentFlag.AlignAbsolute)
    return made


class Cards(QScrollArea):
    left = Signal()
    """By Escape."""

    def __init__(self, name: str) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._shown: object = None
        self.cards: Sequence[Card] = ()
        self.buttons: list[dict[str, Button]] = []
        self.wants_focus = False
        """Give the first button the focus, as soon as there is one."""

    def show_cards(self, heading: str, cards: Sequence[Card]) -> None:
        self.cards = cards
        content = (heading, [(*c[:2], list(c.buttons), c.table and c.table.rows) for c in cards])
        if content != self._shown:
            self._shown = content
            focused = next((n for n, b in enumerate(self._firsts()) if b.hasFocus()), None)
            self._build(heading)
            if focused is not None and (firsts := self._firsts()):
                firsts[min(focused, len(firsts) - 1)].setFocus()
        if self.wants_focus and self._firsts():
            self.wants_focus = False
            self._firsts()[0].setFocus()

    def _firsts(self) -> list[Button]:
        return [next(iter(buttons.values())) for buttons in self.buttons if buttons]

    def _build(self, heading: str) -> None:
        self.buttons = []
        said = column(label(heading, tone="muted", wrap=True), margin=3 * GAP // 2)
        cards = [self._card(number, card) for number, card in enumerate(self.cards)]
        # Later, since one of its own buttons may be the cause of this.
        if old := self.takeWidget():
            old.setParent(self)
            old.deleteLater()
        self.setWidget(Panel("page", column(said, *cards, STRETCH, spacing=0)))

    def _press(self, number: int, verb: str) -> None:
        """Looked up now, since cards that read the same are not built again."""
        self.cards[number].buttons[verb]()

    def _card(self, number: int, card: Card) -> QWidget:
        buttons = {verb: Button(verb, partial(self._press, number, verb)) for verb in card.buttons}
        self.buttons.append(buttons)
        top = row(label(card.caption, scale=0.95, bold=True, wrap=True), *buttons.values())
        top.setStretch(0, 1)
        lines: list[QWidget] = []
        if sentence := card.sentence:
            lines.append(_prose(sentence.text, sentence.lang))
            if sentence.translated_by:
                cited = sentence.citations[0]
                tone = "error" if sentence.fault else "muted"
                lines.append(label(provenance(sentence, ""), scale=0.95, tone=tone, wrap=True))
                lines.append(_prose(" ".join(cited.quote.split()), cited.lang, "muted"))
        if card.table:
            lines.append(self._table(number, card.table))
        return Panel("card", column(top, *lines, margin=3 * GAP // 2, spacing=GAP // 2))

    def _table(self, number: int, table: Table) -> RowsView:
        view = RowsView(self.cards[number].caption)
        view.show_rows(table.columns, table.rows)
        rows = min(len(table.rows), _MOST_ROWS_SHOWN) * view.verticalHeader().defaultSectionSize()
        view.setFixedHeight(
            view.horizontalHeader().sizeHint().height() + rows + 2 * view.frameWidth()
        )
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.activated.connect(
            lambda index: (now := self.cards[number].table) and now.open(index.row())
        )
        return view

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, Button):
            focused.click()
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = super().focusNextPrevChild(forward)
        if (focused := self.focusWidget()) and (card := focused.parentWidget()):
            self.ensureWidgetVisible(card, 0, 0)
        return moved
