"""The list of imports, collections and merges, and what each brought.

An item stays for as long as any import that brought it stands. One that was there before imports
were listed, or that the analyst made, belongs to none.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from tlsdesk.domain.corpus.imports import PastImport
from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.domain.errors import ProjectError
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.store.articles.articles import key_of
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project, now
from tlsdesk.store.file.uids import random_uid
from tlsdesk.store.merge import recorder, versions
from tlsdesk.store.merge.kinds import ARTICLE, KEYWORD, MEMBER, TIMELINE, TOPIC, Values
from tlsdesk.store.merge.versions import IS_ITEM, Author, Item
from tlsdesk.store.timelines import timelines
from tlsdesk.store.topics import keywords, topics

STOPPED = "stopped before the end"


def past_imports(project: Project) -> list[PastImport]:
    sql = "SELECT id, made, name, outcome, undone FROM imports WHERE made != '' ORDER BY id DESC"
    return [PastImport._make((*row, bool(undone))) for *row, undone in project.rows(sql)]


@contextmanager
def importing(project: Project, name: str, *, is_merge: bool = False) -> Iterator["Import"]:
    """One that brings nothing is not listed."""
    with project.transaction():
        sql = "INSERT INTO imports VALUES (NULL, ?, ?, ?, ?, ?, 0) RETURNING id"
        run = Import(project, project.value(sql, (random_uid(), now(), name, STOPPED, is_merge)))
    try:
        yield run
    except BaseException:
        with suppress(ProjectError):  # It would hide what stopped the import.
            run.finish()
        raise
    run.finish()


class Import:
    """All but `finish` work inside the caller's transaction."""

    def __init__(self, project: Project, import_id: int) -> None:
        self.project, self.id = project, import_id
        self.outcome = STOPPED
        self._touched: set[Item] = set()
        self._truths: set[int] = set()

    def author(self) -> Author:
        return Author(by_hand=False, import_id=self.id)

    def finish(self) -> None:
        used = " OR ".join(
            f"EXISTS (SELECT 1 FROM {table} WHERE import_id = imports.id)"
            for table in ("arrivals", "versions", "waiting_keywords")
        )
        with self.project.transaction():
            self.project.write(f"DELETE FROM imports WHERE id = ? AND NOT ({used})", (self.id,))
            sql = "UPDATE imports SET outcome = ? WHERE id = ?"
            self.project.write(sql, (self.outcome, self.id))

    def topic(self, name: str) -> int:
        held = topics.find_topic(self.project, name)
        topic_id = held or topics.ensure_topic(self.project, name)
        found = TOPIC.read(self.project, [topic_id])
        self._note({} if held else found, found)
        return topic_id

    def add_keywords(self, topic_id: int, new: Sequence[Keyword]) -> int:
        before = KEYWORD.read(self.project, [topic_id])
        owner = topics.uid_of(self.project, topic_id)
        items = {k: Item(KEYWORD.name, f"{k.lang}/{k.phrase.casefold()}", owner) for k in new}
        wanted = (k for k, item in items.items() if not versions.was_deleted(self.project, item))
        keywords.write_keywords(self.project, topic_id, list(wanted))
        after = KEYWORD.read(self.project, [topic_id])
        added = {item: values for item, values in after.items() if item not in before}
        self._note(added, items.values())
        return len(added)

    def add_ground_truth(self, topic_id: int, lang: str, entries: Sequence[Entry]) -> str:
        """Says "added", "mended" or, if the topic held it as it is, nothing."""
        project, outcome = self.project, ""
        if not (truth_id := timelines.find_imported(project, topic_id, lang, entries)):
            misread = timelines.other_readings(project, topic_id, entries)
            if truth_id := next((i for i in misread if i not in self._truths), None):
                with journal.beside_edits(project, self.author()):
                    timelines.read_again(project, truth_id, lang, entries)
                outcome = "mended"
            else:
                truth_id = timelines.import_ground_truth(project, topic_id, lang, entries)
                outcome = "added"
        self._truths.add(truth_id)
        found = TIMELINE.read(project, [truth_id])
        self._note(found if outcome == "added" else {}, found)
        return outcome

    def add_articles(self, topic_id: int, ids: Sequence[int], new: Sequence[int]) -> list[bool]:
        """For each, whether it joined the topic, as one that the analyst took out does not.

        `new` are those that the project lacked.
        """
        project, owner = self.project, topics.uid_of(self.project, topic_id)
        keys = {article_id: key_of(project, article_id) for article_id in ids}
        known = keys.keys() - set(new)
        removed = {
            i for i in known if versions.was_deleted(project, Item(MEMBER.name, keys[i], owner))
        }
        are_added = [i not in removed and topics.add_to_topic(project, topic_id, i) for i in ids]
        added = (keys[i] for i, is_added in zip(ids, are_added, strict=True) if is_added)
        self._note(
            {Item(MEMBER.name, key, owner): [{}] for key in added},
            (Item(MEMBER.name, key, owner) for key in keys.values()),
        )
        self.note_arrivals(
            (Item(ARTICLE.name, keys[article_id]) for article_id in new),
            (Item(ARTICLE.name, key) for key in keys.values()),
        )
        return are_added

    def note_arrivals(self, new: Iterable[Item], met: Iterable[Item] = ()) -> None:
        self.project.write_many(
            f"""INSERT OR IGNORE INTO arrivals SELECT kind, key, owner, {self.id}, {self.id}
                FROM arrivals WHERE {IS_ITEM} LIMIT 1""",
            met,
        )
        sql = f"INSERT OR IGNORE INTO arrivals VALUES (?, ?, ?, {self.id}, {self.id})"
        self.project.write_many(sql, new)

    def _note(self, new: Values, met: Iterable[Item]) -> None:
        project = self.project
        self.note_arrivals(new, met)
        for item, [value] in new.items():
            if versions.heads(project, item):  # It had been deleted.
                recorder.add_step(project, recorder.Step(item, None, value), self.author())
        # So that another desk's deletion does not take with it what that desk never saw.
        holders = (recorder.Step(i, v, v) for i, [v] in new.items() if i.kind == TIMELINE.name)
        for step in (*holders, *recorder.touches(project, new)):
            if step.item not in self._touched:
                self._touched.add(step.item)
                recorder.add_step(project, step, self.author())
