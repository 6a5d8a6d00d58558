"""What the articles say of the timeline on show, worked out in the background and remembered."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from typing import Any

from PySide6.QtCore import QObject, Signal

from tlsdesk.domain.changes import Change
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.support import Reporting
from tlsdesk.domain.timeline.timelines import Citation, Entry, Timeline, TimelineKind
from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.jobs.runner import Job, Lane
from tlsdesk.workspace import Progress, Workspace

_ENTRIES_A_JOB = 100
_CHECKED_A_JOB = 20  # So that the first marks show soon, also on a large topic.


def _key(entry: Entry) -> object:
    return entry.day, entry.when.last_day, entry.text, entry.edited, entry.citations


def quoting(cited: Citation) -> Entry:
    return Entry(date.max, " ".join(cited.quote.split()), cited.lang, (cited,))


class Evidence(QObject):
    """Asking for what is not known yet gives nothing, and `learnt` follows once it is."""

    learnt = Signal()
    refused = Signal(str)

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self._timeline: Timeline | None = None
        self._job: Job | None = None
        self._forget()
        desk.changed.connect(self._forget)
        desk.edited.connect(self._edited)

    def _forget(self) -> None:
        # New dictionaries, so that a job that is still running fills ones that nobody reads.
        self._reporting: dict[object, Reporting] = {}
        self._alternatives: dict[date, list[Entry]] = {}
        self._important: dict[str, list[Entry]] = {}
        self.translations: dict[tuple[str, str], Entry] = {}

    def _edited(self, change: Change) -> None:
        if change & (Change.KEYWORDS | Change.GLOSSARY):
            self._forget()
            self.learnt.emit()

    def turn_to(self, timeline: Timeline | None) -> None:
        if (timeline and timeline.id) != (self._timeline and self._timeline.id):
            self._alternatives, self.translations = {}, {}
        self._timeline = timeline

    def _ask(
        self, title: str, known: dict[Any, Any], work: Callable[[Workspace, Progress], Any]
    ) -> None:
        """One job at a time. Whoever is turned away asks again when `learnt` comes."""

        def done(found: dict[Any, Any]) -> None:
            known.update(found)
            self.learnt.emit()

        def failed(error: BaseException) -> None:
            # Such as a topic that was deleted meanwhile. A tab says why it stays empty.
            if isinstance(error, InputError):
                self.refused.emit(str(error))
            else:
                self._desk.report_failure(error)

        if self._job not in self._desk.jobs.all():
            self._job = self._desk.start(title, work, done, Lane.REPORTING, on_failure=failed)

    def reporting(self, *, may_work: bool) -> dict[int, Reporting]:
        if (timeline := self._timeline) is None or timeline.kind == TimelineKind.BRIEFING:
            return {}
        known = self._reporting
        unknown = tuple(e for e in timeline.entries if _key(e) not in known)[:_CHECKED_A_JOB]

        def work(workspace: Workspace, progress: Progress) -> dict[object, Reporting]:
            found = workspace.reporting(replace(timeline, entries=unknown), progress=progress)
            return {_key(entry): found[entry.id] for entry in unknown}

        if unknown and may_work:
            self._ask("Comparing languages", known, work)
        return {e.id: found for e in timeline.entries if (found := known.get(_key(e)))}

    def alternatives(self, day: date) -> list[Entry] | None:
        if (timeline := self._timeline) and day not in self._alternatives:
            later = (e.day for e in timeline.entries if e.day not in self._alternatives)
            days = sorted(set(later) | {day}, key=lambda other: abs(other - day))[:_ENTRIES_A_JOB]
            self._ask(
                "Finding other sentences",
                self._alternatives,
                lambda workspace, progress: workspace.alternatives(
                    timeline, days, progress=progress
                ),
            )
        return self._alternatives.get(day)

    def important_days(self) -> list[Entry] | None:
        if (timeline := self._timeline) is None:
            return None
        if timeline.lang not in self._important:
            self._ask(
                "Ranking dates",
                self._important,
                lambda workspace, progress: {
                    timeline.lang: workspace.important_days(timeline, progress=progress)
                },
            )
        return self._important.get(timeline.lang)

    def translated(self, entries: Iterable[Entry]) -> list[Entry]:
        """Each in the timeline's language, or as it is until that is known."""
        entries, known = list(entries), self.translations
        lang = self._timeline.lang if self._timeline else ""
        unknown = [e for e in entries if e.lang != lang and (e.text, e.lang) not in known]

        def work(workspace: Workspace, progress: Progress) -> dict[tuple[str, str], Entry]:
            some = unknown[:_ENTRIES_A_JOB]
            done = workspace.translated(some, lang, progress=progress)
            return {(old.text, old.lang): new for old, new in zip(some, done, strict=True)}

        if unknown and lang:
            self._ask("Translating", known, work)
        return [
            replace(known.get((e.text, e.lang), e), day=e.day, citations=e.citations)
            for e in entries
        ]
