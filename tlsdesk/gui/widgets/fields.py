"""Fields for languages, days and timelines."""

from collections.abc import Callable, Iterable
from datetime import date, datetime

from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QWidget,
)

from tlsdesk.domain.languages import UNKNOWN_LANGUAGE, language_name
from tlsdesk.domain.timeline.timelines import TimelineHeader, TimelineKind
from tlsdesk.domain.wording import counted
from tlsdesk.gui.app.theme import GAP
from tlsdesk.gui.widgets.basics import label, tooltip

_COMMON_LANGUAGES = (
    *("en", "es", "fr", "it", "de", "pt", "ar", "zh", "ru", "cs", "el", "he", "hi", "ro"),
    *("nl", "pl", "uk", "tr", "fa", "ja", "ko"),
)


def offered_languages(first: Iterable[str]) -> list[str]:
    offered = dict.fromkeys([*first, *sorted(_COMMON_LANGUAGES, key=language_name)])
    return [lang for lang in offered if lang != UNKNOWN_LANGUAGE]


def language_box(name: str, chosen: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    offer_languages(box, [chosen])
    return box


def offer_languages(box: QComboBox, first: Iterable[str]) -> None:
    box.clear()
    for lang in offered_languages(first):
        box.addItem(language_name(lang), lang)


def captioned(name: str, widget: QWidget) -> tuple[QWidget, QWidget]:
    caption = label(name)
    caption.setBuddy(widget)
    widget.setAccessibleName(name)
    return caption, widget


class DayField(QLineEdit):
    def __init__(self) -> None:
        super().__init__(placeholderText="YYYY-MM-DD")
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("YYYY-MM-DD") + 4 * GAP)

    def day(self) -> date | None:
        if not self.text().strip():
            return None
        from tlsdesk.workspace.inputs import typed_day

        return typed_day(self.text())


class BoundField(DayField):
    """One end of a period, which may be typed as a month or a year."""

    def __init__(self, lang: Callable[[], str] = lambda: "en", *, is_end: bool = False) -> None:
        super().__init__()
        self._lang, self._is_end = lang, is_end
        self.setPlaceholderText("Any date")
        self.setToolTip(tooltip("Such as 21 Aug 2013, Aug 2013, 2013 or 2013-08-21"))

    def day(self) -> date | None:
        if not self.text().strip():
            return None
        from tlsdesk.workspace.inputs import typed_bound

        return typed_bound(self.text(), self._lang(), is_end=self._is_end)


def describe_timeline(timeline: TimelineHeader, *, with_time: bool = False) -> str:
    name = f"{timeline.kind.capitalize()} in {language_name(timeline.lang)}"
    parts = [name, counted(timeline.day_count, "date")]
    if timeline.name:
        parts[:1] = [timeline.name, language_name(timeline.lang)]
    if with_time or timeline.kind == TimelineKind.BRIEFING:
        parts.append(f"{datetime.fromisoformat(timeline.created).astimezone():%d %b %Y %H:%M}")
    return " · ".join(parts)
