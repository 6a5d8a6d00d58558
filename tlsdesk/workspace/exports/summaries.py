"""The analyst's own summary, which a report prints above a timeline's entries."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from tlsdesk.domain.timeline.exports import ReportOptions
from tlsdesk.domain.timeline.timelines import Entry, Status, Timeline, TimelineKind
from tlsdesk.domain.wording import one_line
from tlsdesk.store.file import journal
from tlsdesk.store.timelines import summaries, timelines
from tlsdesk.text.overlap import Passages, share_kept
from tlsdesk.workspace.project.topics import OpenProject

_ENTRIES_TO_START_FROM = 4
_SAME_PARAGRAPH = 0.3
_COLONS = {"fr": "\u00a0: ", "zh": "：", "ja": "："}


class Summaries(OpenProject):
    def summary(self, timeline: Timeline) -> str:
        """A paragraph a line. All runs of a draft have the same one."""
        held = summaries.paragraphs(self._project, timeline.id)
        return "\n".join(dict.fromkeys(entry.text for entry in held))

    def suggest_summary(self, timeline: Timeline) -> str:
        """The weightiest accepted entries, for the analyst to rewrite. Nothing is stored."""
        accepted = [entry for entry in timeline.entries if entry.status == Status.ACCEPTED]
        if not accepted and timeline.kind == TimelineKind.GROUND_TRUTH:
            accepted = [e for e in timeline.entries if e.status == Status.PROPOSED]
        ready = [e for e in accepted if e.lang == timeline.lang and not e.unreviewed]
        # The story's whole course matters, so each stretch of it gives its best.
        stretch = max(1, -(-len(ready) // _ENTRIES_TO_START_FROM))
        stretches = (ready[first : first + stretch] for first in range(0, len(ready), stretch))
        chosen = (max(group, key=lambda entry: entry.importance) for group in stretches)
        colon = _COLONS.get(timeline.lang, ": ")
        return "\n".join(f"{e.when.spelled(timeline.lang)}{colon}{e.text}" for e in chosen)

    def set_summary(self, timeline: Timeline, text: str) -> None:
        text = ReportOptions(summary=text.encode(errors="replace").decode()).summary
        lines = list(dict.fromkeys(filter(None, map(one_line, text.splitlines()))))
        with journal.edit(self._project, "Edit the summary", timeline.name or timeline.topic):
            stored = timelines.load_timeline(self._project, timeline.id)
            held = summaries.paragraphs(self._project, stored.id)
            wanted = [_sourced(entry, stored) for entry in _paired(lines, held, stored.lang)]
            summaries.save_paragraphs(self._project, stored.id, wanted)


def _paired(lines: Sequence[str], held: Sequence[Entry], lang: str) -> list[Entry]:
    """A reworded paragraph stays the same entry, so that two desks' changes to it meet."""
    by_text = {entry.text: entry for entry in held}
    gone = [entry for text, entry in by_text.items() if text not in lines]
    for line in (line for line in lines if line not in by_text):
        shares = [share_kept(line, entry.text) for entry in gone]
        old = Entry(date.today(), line, lang)
        if shares and max(shares) >= _SAME_PARAGRAPH:
            old = gone.pop(shares.index(max(shares)))
        by_text[line] = replace(old, text=line)
    return [by_text[line] for line in lines]


def _sourced(paragraph: Entry, timeline: Timeline) -> Entry:
    """It cites what the entries that it repeats do, so that erasing an article reaches it."""
    own = Passages([paragraph.text])
    repeated = [entry for entry in timeline.entries if own.are_in(entry.text)]
    cited = dict.fromkeys(c for entry in (*repeated, paragraph) for c in entry.citations)
    route = next((e.translated_by for e in repeated if e.translated_by and not e.edited), "")
    return replace(paragraph, citations=tuple(cited), translated_by=route, edited=not route)
