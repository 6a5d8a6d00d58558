"""Edit entries by hand. Each call is one edit, saved at once, which `undo` takes back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.cuts import cuts_of
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.timelines import (
    MAX_ENTRY_CHARACTERS,
    Citation,
    Entry,
    Novelty,
    Status,
    TimelineKind,
    tidy_tags,
)
from tlsdesk.store.articles import articles
from tlsdesk.store.file import journal
from tlsdesk.store.timelines import entries, timelines
from tlsdesk.text.overlap import share_kept
from tlsdesk.workspace.project.topics import OpenProject
from tlsdesk.workspace.translation import translated_entries

_VERDICTS = {
    Status.PROPOSED: "Take back the verdict",
    Status.ACCEPTED: "Accept",
    Status.REJECTED: "Reject",
    Status.DISPUTED: "Dispute",
}
_WORDING = ("text", "lang", "translated_by", "translated_from", "fault", "shortened", "written_by")
_DETAIL_CHARACTERS = 300
_STILL_THE_MACHINES = 0.6


def _on(changed: Sequence[Entry]) -> str:
    return changed[0].when.spelled("en") if len(changed) == 1 else f"{len(changed):,} entries"


def _checked(text: str) -> str:
    if len(text) > MAX_ENTRY_CHARACTERS:
        raise InputError(f"An entry or a note can have at most {MAX_ENTRY_CHARACTERS:,} characters")
    return " ".join(text.encode(errors="replace").decode().replace("\0", "").split())


def _rewritten(entry: Entry, text: str) -> Entry:
    """Its words are now the analyst's, so no doubt about the machine's translation remains."""
    text = _checked(text)
    if text == entry.text:
        return entry
    is_machines = entry.translated_by or entry.written_by
    if is_machines and share_kept(text, entry.text) < _STILL_THE_MACHINES:
        entry = replace(entry, translated_by="", translated_from="", written_by="")
    return replace(entry, text=text, edited=True, fault="", unreviewed=False)


def _worded_as(model: Entry, entry: Entry) -> Entry:
    own = ("id", "uid", "origin", "status", "note", "tags", "importance", "novelty")
    copy = replace(model, **{name: getattr(entry, name) for name in own})
    # So that a new run keeps it, even where nothing but the translation differs.
    return copy if copy == entry else replace(copy, drafted_day=model.proposal[0])


class Curating(OpenProject):
    def _revise(
        self, name: str, chosen: Sequence[Entry], change: Callable[[Entry], Entry], detail: str = ""
    ) -> None:
        """Changes the entries as they are stored now, which may be newer than those given."""
        detail = (detail or " ".join(entry.text for entry in chosen))[:_DETAIL_CHARACTERS]
        with journal.edit(self._project, f"{name}: {_on(chosen)}", detail):
            for entry in chosen:
                # A run may have ended meanwhile, and copied the entry as it was.
                for stored in entries.with_later_copies(self._project, entry.id):
                    if (changed := change(stored)) != stored:
                        entries.update_entry(self._project, changed)

    def set_status(self, entry: Entry | Sequence[Entry], status: Status) -> None:
        self._revise(
            _VERDICTS[status],
            [entry] if isinstance(entry, Entry) else entry,
            lambda e: replace(e, status=status, unreviewed=e.unreviewed and status != "accepted"),
        )

    def edit_entry(
        self,
        entry: Entry,
        *,
        text: str | None = None,
        when: EntryDate | None = None,
        note: str | None = None,
    ) -> None:
        """What is left out stays as it is."""
        if when:
            when = entry.dated(when if isinstance(when, EntryDate) else EntryDate(when)).when

        def change(stored: Entry) -> Entry:
            changed = _rewritten(stored, stored.text if text is None else text)
            if when and when != stored.when:
                moved_from = stored.drafted_day or stored.day
                changed = replace(changed.dated(when), drafted_day=moved_from)
            return changed if note is None else replace(changed, note=_checked(note))

        if text is not None and text != entry.text:
            self._revise("Edit", [entry], change, f"{entry.text[:140]} → {_checked(text)}")
        elif when and when != entry.when:
            self._revise("Re-date", [entry], change, f"To {when.spelled('en')}. {entry.text}")
        else:
            self._revise("Annotate", [entry], change)

    def tag_entries(
        self, chosen: Sequence[Entry], add: Iterable[str] = (), remove: Iterable[str] = ()
    ) -> None:
        """Each keeps its other tags."""
        added, removed = (tidy_tags([t] if isinstance(t, str) else t) for t in (add, remove))
        gone = {tag.casefold() for tag in removed}

        def change(stored: Entry) -> Entry:
            tags = tidy_tags([*added, *(t for t in stored.tags if t.casefold() not in gone)])
            _checked("".join(tags))
            return replace(stored, tags=tags)

        self._revise("Tag", chosen, change, ", ".join(added or removed))

    def swap_entry(self, entry: Entry, other: Entry) -> None:
        """Takes the text and the citations of `other`, one of the day's `alternatives`."""
        fields = {name: getattr(other, name) for name in (*_WORDING, "citations")}
        fields |= {"status": Status.ACCEPTED, "edited": False}
        self._revise(
            "Swap",
            [entry],
            lambda stored: replace(stored, drafted_day=stored.drafted_day or stored.day, **fields),
            other.text,
        )

    def restore_sentences(self, chosen: Sequence[Entry], *, progress: Progress = silent) -> None:
        """Shortened lines get their whole sentence back, translated if they were. Others stay."""
        whole = {}
        for entry in (entries.load_entry(self._project, each.id)[1] for each in chosen):
            if entry.is_shortened:
                cited = entry.citations[0]
                line = Entry(entry.day, " ".join(cited.quote.split()), cited.lang)
                [line], _ = translated_entries(self._project, [line], entry.lang, progress)
                whole[cited.quote] = {name: getattr(line, name) for name in _WORDING}

        def change(stored: Entry) -> Entry:
            day, quote = stored.proposal
            if not (stored.is_shortened and quote in whole):
                return stored
            return replace(stored, drafted_day=day, **whole[quote])  # So that a new run keeps it.

        self._revise("Restore the sentence", chosen, change)

    def cite(self, entry: Entry, citation: Citation) -> None:
        self._check_quotes([citation])
        self._revise(
            "Cite",
            [entry],
            lambda e: replace(e, citations=tuple(dict.fromkeys([*e.citations, citation]))),
            citation.quote,
        )

    def uncite(self, entry: Entry, citation: Citation) -> None:
        def change(stored: Entry) -> Entry:
            left = tuple(cited for cited in stored.citations if cited != citation)
            shortened = cuts_of(stored.shortened, [cited.quote for cited in left])
            return replace(stored, citations=left, shortened=shortened)

        self._revise("Remove a citation", [entry], change, citation.quote)

    def _check_quotes(self, citations: Sequence[Citation]) -> None:
        for cited in (citation for citation in citations if not citation.lost):
            text = articles.article(self._project, cited.article_id).text
            if text[cited.start : cited.end] != cited.quote:
                raise InputError("The article no longer holds that quotation at that place")

    def add_entries(self, timeline_id: int, new: Sequence[Entry]) -> list[int]:
        """Gives their ids. A draft's later runs keep them."""
        new = [
            replace(e, text=_checked(e.text), note=_checked(e.note), tags=tidy_tags(e.tags))
            for e in new
        ]
        detail = " ".join(entry.text for entry in new)[:_DETAIL_CHARACTERS]
        with journal.edit(self._project, f"Add: {_on(new)}", detail):
            self._check_quotes([citation for entry in new for citation in entry.citations])
            return self._add(timeline_id, new)

    def _add(self, timeline_id: int, new: Sequence[Entry]) -> list[int]:
        project = self._project
        if timelines.timeline_header(project, timeline_id).kind != TimelineKind.DRAFT:
            return entries.add_entries(project, timeline_id, new)
        ids = entries.add_entries(project, timeline_id, [replace(e, origin=0) for e in new])
        for entry_id in ids:
            stored = entries.load_entry(project, entry_id)[1]
            own = replace(stored, drafted_day=stored.proposal[0], novelty=Novelty.NONE)
            entries.update_entry(project, replace(own, edited=own.edited or not own.citations))
        return ids

    def copy_entries(self, chosen: Sequence[Entry], timeline_id: int) -> None:
        """Their wording, date and citations, but not their verdict, note or tags.

        A line of that timeline that stands on the same sentence takes them. Else one is added.
        """
        project, detail = self._project, " ".join(e.text for e in chosen)[:_DETAIL_CHARACTERS]
        with journal.edit(project, f"Copy to another timeline: {_on(chosen)}", detail):
            held = {e.proposal: e for e in entries.load_entries(project, timeline_id)}
            for _, entry in [entries.load_entry(project, each.id) for each in chosen]:
                if twin := held.pop(entry.proposal, None):
                    for stored in entries.with_later_copies(project, twin.id):
                        if (copy := _worded_as(entry, stored)) != stored:
                            entries.update_entry(project, copy)
                else:
                    self._add(timeline_id, [_worded_as(entry, Entry(entry.day, "", entry.lang))])

    def delete_entries(self, chosen: Sequence[Entry]) -> None:
        detail = " ".join(entry.text for entry in chosen)[:_DETAIL_CHARACTERS]
        with journal.edit(self._project, f"Delete: {_on(chosen)}", detail):
            for entry in chosen:
                entries.delete_entry(self._project, entry.id)

    def merge_entries(self, chosen: Sequence[Entry]) -> None:
        """The first keeps its date, and takes the others' texts, notes and citations."""
        if len({entry.id for entry in chosen}) < 2:
            raise InputError("Choose two or more entries to merge")
        with journal.edit(self._project, f"Merge: {_on(chosen)}", chosen[0].when.spelled("en")):
            stored = [entries.load_entry(self._project, entry.id)[1] for entry in chosen]
            if len({entry.status == Status.REJECTED for entry in stored}) > 1:
                raise InputError("A rejected entry cannot be merged with one that stands")
            texts, notes = (
                " ".join(dict.fromkeys(getattr(entry, part) for entry in stored))
                for part in ("text", "note")
            )
            translated = next((entry for entry in stored if entry.translated_by), stored[0])
            merged = replace(
                _rewritten(stored[0], texts),
                note=_checked(notes),
                tags=tidy_tags(tag for entry in stored for tag in entry.tags),
                citations=tuple(dict.fromkeys(c for entry in stored for c in entry.citations)),
                shortened="\n".join(entry.shortened for entry in stored if entry.shortened),
                translated_by=translated.translated_by,
                translated_from=translated.translated_from,
                written_by=max(entry.written_by for entry in stored),
                unreviewed=any(entry.unreviewed for entry in stored),
            )
            entries.update_entry(self._project, merged)
            for entry in stored[1:]:
                entries.delete_entry(self._project, entry.id)

    def split_entry(self, entry: Entry, at: int) -> int:
        """At a position in its text. Both parts keep the citations. Gives the second's id."""
        with journal.edit(self._project, f"Split: {_on([entry])}", entry.text[:_DETAIL_CHARACTERS]):
            timeline_id, stored = entries.load_entry(self._project, entry.id)
            first, second = (_rewritten(stored, t) for t in (stored.text[:at], stored.text[at:]))
            if not first.text or not second.text:
                raise InputError("Put the cursor inside the text, where it is to be split")
            entries.update_entry(self._project, first)
            second = replace(second, note="", origin=0)
            return entries.add_entries(self._project, timeline_id, [second])[0]
