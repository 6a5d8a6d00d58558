"""Make ground truths: empty, from a draft, from another language's, or from an article."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from zlib import crc32

from tlsdesk.domain.errors import InputError, TranslationError
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.timelines import (
    Citation,
    Entry,
    Novelty,
    Status,
    Timeline,
    TimelineKind,
    timeline_name,
)
from tlsdesk.store.articles import articles
from tlsdesk.store.articles.corpus import typical_day
from tlsdesk.store.file import journal
from tlsdesk.store.timelines import entries, timelines
from tlsdesk.workspace.project.topics import AnyPath, OpenProject


class Truths(OpenProject):
    def create_ground_truth(
        self, lang: str, topic: str | None = None, *, name: str = "", new: Sequence[Entry] = ()
    ) -> int:
        """Gives its id."""
        lang, topic_id = language_code(lang), self.topic(topic).id
        with journal.edit(self._project, f"New ground truth in {language_name(lang)}", name):
            truth_id = timelines.new_ground_truth(
                self._project, topic_id, lang, timeline_name(name)
            )
            entries.add_entries(self._project, truth_id, new)
        return truth_id

    def import_ground_truth(
        self,
        path: AnyPath,
        topic: str | None = None,
        lang: str | None = None,
        *,
        day_first: bool | None = None,
        warn: Callable[[str], object] = lambda _: None,
    ) -> list[int]:
        """The id of each timeline in the file. All of them arrive in one edit, or none does.

        `day_first` settles dates such as 01/02/2011. `warn` is told of whatever is left out.
        """
        from tlsdesk.workspace.imports.ground_truths import import_ground_truth

        if topic is None and self.topics():
            topic = self.topic().name
        return import_ground_truth(self._project, Path(path), topic, lang, day_first, warn)

    def adopt_draft(self, draft_id: int, among: Collection[int] | None = None) -> tuple[int, int]:
        """Adds a draft's accepted entries, or if none is, all that are not rejected, to the ground
        truth named "From drafts", or after the draft if that has a name. Gives that one's id, and
        how many entries it gained or changed.

        `among` narrows the entries by id.
        """
        project = self._project
        with journal.edit(project, "Build ground truth from the draft"):
            draft = timelines.load_timeline(project, draft_id)
            offered = [e for e in draft.entries if among is None or e.id in among]
            chosen = [e for e in offered if e.status == Status.ACCEPTED] or [
                e for e in offered if e.status != Status.REJECTED
            ]
            topic_id = self.topic(draft.topic).id
            wanted = (TimelineKind.GROUND_TRUTH, draft.lang, draft.truth_name)
            headers = timelines.timeline_headers(project, topic_id=topic_id)
            truth_id = next((h.id for h in headers if (h.kind, h.lang, h.name) == wanted), 0)
            if not chosen and not truth_id:
                raise InputError("Every entry is rejected, so there is nothing to build on")
            truth_id = truth_id or timelines.new_ground_truth(
                project, topic_id, *wanted[1:], is_one_for_all_desks=True
            )
            return truth_id, self._adopt(truth_id, draft.entries, chosen)

    def _adopt(self, truth_id: int, drafted: Sequence[Entry], chosen: Sequence[Entry]) -> int:
        """One that is there already follows the draft, chosen or not, until it is edited there.

        Even then it follows a later rejection.
        """
        project, chosen_ids, count = self._project, {entry.id for entry in chosen}, 0
        held: dict[object, list[Entry]] = defaultdict(list)
        for stored in entries.load_entries(project, truth_id):
            for mark in _marks(stored):
                held[mark].append(stored)
        adopted = timelines.adopted_lines(project, truth_id)
        timelines.note_adopted(project, truth_id, adopted.union(map(_line, chosen)))
        origins = {entry.origin or entry.uid for entry in drafted}
        for entry in drafted:
            copy = replace(entry, novelty=Novelty.NONE, origin=entry.origin or entry.uid, revised=0)
            # Two of the draft's lines may cite one sentence, and each has its own copy.
            marked = (each for mark in _marks(copy) for each in held[mark])
            known = {e.id: e for e in marked if e.origin == copy.origin or e.origin not in origins}
            if not known and entry.id in chosen_ids and _line(entry) not in adopted:
                entries.add_entries(project, truth_id, [copy])
                count += 1
            for old in known.values():
                is_overruled = entry.status == Status.REJECTED and entry.revised > old.revised
                new = replace(copy, id=old.id)
                if old.revised or old.id != next(iter(known)):
                    new = replace(old, status=Status.REJECTED) if is_overruled else old
                if replace(new, importance=old.importance) != old:
                    entries.update_entry(project, new, by_hand=False)
                    count += 1
        return count

    def translate_ground_truth(
        self, truth: Timeline, lang: str, *, progress: Progress = silent
    ) -> int:
        """Makes another, whose entries are `unreviewed` until accepted or edited. Gives its id."""
        from tlsdesk.workspace.translation import translated_entries

        lang = language_code(lang)
        kept = [entry for entry in truth.entries if entry.status != Status.REJECTED]
        done, notices = translated_entries(self._project, kept, lang, progress)
        if done == kept:
            raise TranslationError(" ".join(notices) or "There is nothing to translate")
        verdicts = {Status.ACCEPTED: Status.PROPOSED}
        new = [replace(e, unreviewed=True, status=verdicts.get(e.status, e.status)) for e in done]
        name = f"Translated from {language_name(truth.lang)}"
        return self.create_ground_truth(lang, truth.topic, name=name, new=new)

    def typical_day(self, topic: str | None = None) -> date | None:
        """Near the middle of the story. It lends its year to a date that is typed without one."""
        return typical_day(self._project, self.topic(topic).id)

    def entry_from(self, cited: Citation, lang: str, *, progress: Progress = silent) -> Entry:
        """A quotation as an entry in `lang`, not yet stored. Its day is the first that it names,
        or else its article's; `date.max` if there is neither."""
        from tlsdesk.workspace.translation import translated_entries

        article = articles.article(self._project, cited.article_id)
        line_start = article.text.rfind("\n", 0, cited.start) + 1
        named = [
            (mention.start, mention.story_day)
            for mention in articles.mentions(self._project, cited.article_id)
            if mention.story_day
        ]
        inside = [day for start, day in named if cited.start <= start < cited.end]
        before = [day for start, day in reversed(named) if line_start <= start < cited.start]
        day = next(iter([*inside, *before]), article.published or date.max)
        entry = Entry(day, " ".join(cited.quote.split()), cited.lang, (cited,))
        return translated_entries(self._project, [entry], lang, progress)[0][0]


def _line(entry: Entry) -> str:
    day, quote = entry.proposal
    return f"{day} {crc32(quote.encode())}"


def _marks(entry: Entry) -> list[object]:
    """By which an entry is known again, though it was edited or moved since."""
    day = entry.drafted_day or entry.day
    quotes = ((day, cited.quote) for cited in entry.citations)
    return [*filter(None, [entry.origin]), (entry.day, entry.text), *quotes]
