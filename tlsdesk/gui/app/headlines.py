"""Headlines in the reading language, translated in the background as they come into view."""

from itertools import islice
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from tlsdesk.domain.changes import Change
from tlsdesk.domain.corpus.articles import ArticleHeader
from tlsdesk.domain.errors import TlsdeskError
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.gui.app import preferences
from tlsdesk.gui.jobs.runner import Lane

if TYPE_CHECKING:
    from tlsdesk.gui.app.desk import Desk

_A_JOB = 60
_PAUSE_MS = 120
_Key = tuple[str, str]


class Headlines(QObject):
    """Asking for one that is not known yet gives nothing, and `learnt` follows once it is."""

    learnt = Signal()

    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._desk = desk
        self.are_translated = preferences.recall("headlines") != "original"
        self._known: dict[_Key, Entry | None] = {}
        self._wanted: dict[_Key, ArticleHeader] = {}
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._soon.timeout.connect(self._translate)
        desk.jobs.changed.connect(self._go_on)
        for signal in (desk.opened, desk.language_changed, desk.models.altered):
            signal.connect(self._forget)
        desk.edited.connect(self._edited)

    def switch(self, on: bool) -> None:
        self.are_translated = on
        preferences.remember("headlines", "" if on else "original")
        self._forget()

    def translation(self, article: ArticleHeader) -> Entry | None:
        is_foreign = article.lang not in (self._desk.language, UNKNOWN_LANGUAGE)
        if not (self.are_translated and is_foreign and article.title):
            return None
        if (key := (article.title, article.lang)) not in self._known:
            self._wanted.pop(key, None)
            self._wanted[key] = article
            self._go_on()
        return self._known.get(key)

    def shown(self, article: ArticleHeader) -> str:
        return found.text if (found := self.translation(article)) else article.title

    def _edited(self, change: Change) -> None:
        if Change.GLOSSARY in change:
            self._forget()

    def _forget(self) -> None:
        # A new dictionary, so that a job that is still running fills one that nobody reads.
        self._known, self._wanted = {}, {}
        self.learnt.emit()

    def _go_on(self) -> None:
        if self._wanted and not self._soon.isActive():
            self._soon.start()

    def _translate(self) -> None:
        desk, known, lang = self._desk, self._known, self._desk.language
        if desk.jobs.has(Lane.HEADLINES):
            return
        # The last to be asked for are on the screen. The others were scrolled past.
        asked = dict(islice(reversed(self._wanted.items()), _A_JOB))
        self._wanted = {}
        if not (asked and desk.is_open):
            return
        known |= dict.fromkeys(asked)
        topic = desk.topic_name or None

        def done(found: dict[int, Entry]) -> None:
            known.update({key: found.get(article.id) for key, article in asked.items()})
            self.learnt.emit()

        desk.start(
            "Translating headlines",
            lambda w, progress: w.headlines([*asked.values()], lang, topic, progress=progress),
            done,
            Lane.HEADLINES,
            on_failure=self._failed,
        )

    def _failed(self, error: BaseException) -> None:
        """Nobody asked, so a busy project or a deleted topic just leaves the originals."""
        if not isinstance(error, TlsdeskError):
            self._desk.report_failure(error)
