"""Take an import back: all that it alone brought, but nothing that the analyst has made of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted, listed
from tlsdesk.store.articles import captures, index
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import LARGEST_ID, Project
from tlsdesk.store.merge import pooling, recorder, versions, writers
from tlsdesk.store.merge.alignment import Alignment
from tlsdesk.store.merge.contents import Outcome
from tlsdesk.store.merge.kinds import ARTICLE, ENTRY, KINDS, MEMBER, TIMELINE, TOPIC
from tlsdesk.store.merge.versions import IS_ITEM, Author, Item

_IN_USE = {
    ARTICLE.name: """
        SELECT 1 FROM articles a WHERE identity = :identity AND (
            starred OR EXISTS (SELECT 1 FROM topic_articles WHERE article_id = a.id)
            OR EXISTS (SELECT 1 FROM versions WHERE kind = 'excluded' AND key = hex(identity)
                       AND by_hand AND clock)
            OR EXISTS (SELECT 1 FROM citations WHERE article_id = a.id)
            OR EXISTS (SELECT 1 FROM mention_corrections WHERE article_id = a.id))""",
    TOPIC.name: """
        SELECT 1 FROM topics t WHERE uid = :uid AND (
            EXISTS (SELECT 1 FROM topic_articles WHERE topic_id = t.id)
            OR EXISTS (SELECT 1 FROM timelines WHERE topic_id = t.id))""",
}
_LAST_FIRST = {name: -place for place, name in enumerate(KINDS)}


@dataclass(slots=True)
class Withdrawal:
    removed: Counter[str] = field(default_factory=Counter)
    kept: Counter[str] = field(default_factory=Counter)
    """By kind. The analyst has used or edited them."""
    shared: int = 0
    """Articles that stay in their topic because another import brought them too."""
    corrected: set[int] = field(default_factory=set)

    def __str__(self) -> str:
        nouns = {
            "member": "article",
            "timeline": "timeline",
            "keyword": "keyword",
            "topic": "topic",
        }
        gone = [counted(self.removed[k], noun) for k, noun in nouns.items() if self.removed[k]]
        said = [f"Took out {listed(gone)}." if gone else "Its changes are taken back."]
        if self.shared:
            said.append(f"Another import also brought {counted(self.shared, 'article')}, kept.")
        if kept := self.kept["article"]:
            said.append(
                f"Kept {counted(kept, 'article')} that you cited, marked, corrected or filed."
            )
        if kept := self.kept["timeline"]:
            said.append(f"Kept {counted(kept, 'timeline')} that you edited.")
        return " ".join(said)


def withdraw(project: Project, import_id: int) -> tuple[str, Withdrawal]:
    """Inside a transaction. Also gives the import's name."""
    sql = "SELECT name, is_merge, undone FROM imports WHERE id = ? AND made != ''"
    if not (found := 0 < import_id <= LARGEST_ID and project.rows(sql, (import_id,))):
        raise InputError(f"The project has no import {import_id}")
    [(name, is_merge, undone)], done = found, Withdrawal()
    if undone:
        raise InputError(f"Import {import_id} has been undone already")
    with journal.beside_edits(project, None) as deleted:
        if is_merge:
            spared = _worked_on(project, import_id)
            outcome, emptied = pooling.unpool(project, import_id, spared)
            done.corrected |= outcome.corrected
            done.removed.update(item.kind for item in outcome.removed)
            for item in emptied:
                recorder.note_conflict(project, item, [])
        else:
            _take_versions_back(project, import_id, done)
        deleted += _remove(project, "import_id", import_id, done)
    project.write("DELETE FROM waiting_keywords WHERE import_id = ?", (import_id,))
    project.write("UPDATE imports SET undone = 1 WHERE id = ?", (import_id,))
    return name, done


def _worked_on(project: Project, import_id: int) -> set[int]:
    """The timelines that a merge brought, and that were edited here afterwards."""
    sql = """SELECT key FROM arrivals JOIN versions v USING (kind, key, owner) WHERE kind = ?
             AND arrivals.import_id = ? AND v.import_id IS NOT arrivals.import_id AND clock"""
    return {int(key) for (key,) in project.rows(sql, (TIMELINE.name, import_id))}


def _take_versions_back(project: Project, import_id: int, done: Withdrawal) -> None:
    """What it mended or brought back. By new versions, since other desks may hold its own."""
    void = {import_id, *(i for (i,) in project.rows("SELECT id FROM imports WHERE undone"))}
    sql = """SELECT kind, key, owner, stamp, is_head FROM versions
             WHERE import_id = ? AND value IS NOT NULL AND clock ORDER BY clock DESC"""
    for *named, stamp, is_head in project.rows(sql, (import_id,)):
        history = versions.history(project, item := Item(*named))
        made = earlier = history[stamp]
        while earlier.import_id in void and earlier.parents:
            earlier = history[earlier.parents[0]]
        value, now = earlier.value, made.value
        held = KINDS[item.kind].read(project, [item.key], "key").get(item, [])
        if value and now and len(held) == 1:  # A field that has changed since stays.
            value = held[0] | {name: value[name] for name in now if held[0][name] == now[name]}
            if value == (now := held[0]):
                continue
        elif not is_head or len(held) > 1:
            continue
        if item.kind == ARTICLE.name and (article_id := writers.article_id_of(project, item.key)):
            done.corrected.add(article_id)
        KINDS[item.kind].write(project, item, [] if value is None else [value])
        recorder.add_step(project, recorder.Step(item, now, value), Author(by_hand=False))
        done.removed[item.kind] += value is None
        if value is None:
            project.write(f"DELETE FROM arrivals WHERE {IS_ITEM}", item)


def _remove(project: Project, column: str, import_id: int, done: Withdrawal) -> list[int]:
    """Gives the ids of the articles that it deleted."""
    sql = f"DELETE FROM arrivals WHERE {column} = ? RETURNING kind, key, owner"
    items = {Item(*row) for row in project.rows(sql, (import_id,))}
    article_ids: list[int] = []
    for item in sorted(items, key=lambda item: _LAST_FIRST[item.kind]):
        if project.value(f"SELECT 1 FROM arrivals WHERE {IS_ITEM}", item):
            done.shared += item.kind == MEMBER.name
        elif _is_in_use(project, item):
            done.kept[item.kind] += item.kind != MEMBER.name
        elif item.kind == ARTICLE.name:
            article_ids += filter(None, [writers.article_id_of(project, item.key)])
            forget_article(project, item.key)
        else:
            before = project.rows_changed
            KINDS[item.kind].write(project, item, [])
            done.removed[item.kind] += project.rows_changed != before
            project.write(f"DELETE FROM versions WHERE {IS_ITEM}", item)
            if KINDS[item.kind].holds_others:
                project.write("DELETE FROM versions WHERE owner = ?", (int(item.key),))
    index.remove_articles(project, article_ids)
    captures.drop_unused(project)
    done.corrected -= set(article_ids)
    return article_ids


def _is_in_use(project: Project, item: Item) -> bool:
    """Any edit inside a topic counts as one of the topic."""
    if versions.was_edited(project, item):
        return True
    if item.kind == TOPIC.name:
        return bool(project.value(_IN_USE[item.kind], {"uid": int(item.key)}))
    return item.kind == ARTICLE.name and bool(
        project.value(_IN_USE[item.kind], {"identity": bytes.fromhex(item.key)})
    )


def forget_article(project: Project, key: str) -> None:
    """All that is kept under its key, but which topics it was taken out of."""
    kinds = "('article', 'date', 'starred', 'excluded', 'erasure')"
    for table in ("versions", "arrivals", "conflicts"):
        sql = f"DELETE FROM {table} WHERE kind IN {kinds} AND key BETWEEN :key AND :key || '/~'"
        project.write(sql, {"key": key})


def undone_imports(project: Project) -> list[int]:
    """Their uids. Undoing a merge is this desk's affair."""
    return [uid for (uid,) in project.rows("SELECT uid FROM imports WHERE undone AND NOT is_merge")]


def withdraw_as_elsewhere(project: Project, uids: Iterable[int]) -> Withdrawal:
    """The same imports, which reached this project in a copy or by a merge."""
    done = Withdrawal()
    for uid in sorted(set(uids).difference(undone_imports(project))):
        import_id = _known_import(project, uid)
        project.write("UPDATE imports SET undone = 1 WHERE id = ?", (import_id,))
        project.write("DELETE FROM waiting_keywords WHERE import_id = ?", (import_id,))
        with journal.beside_edits(project, None) as deleted:
            deleted += _remove(project, "origin_id", import_id, done)
    return done


def _known_import(project: Project, uid: int) -> int:
    """Another desk's has no time, and is not listed."""
    project.write("INSERT OR IGNORE INTO imports VALUES (NULL, ?, '', '', '', 0, 0)", (uid,))
    return int(project.value("SELECT id FROM imports WHERE uid = ?", (uid,)))


def copy_arrivals(
    project: Project, theirs: Project, alignment: Alignment, import_id: int, outcome: Outcome
) -> None:
    """What a merge brings belongs to the merge, and to the imports that first brought it."""
    new_timelines = {int(item.key) for item in outcome.added if item.kind == TIMELINE.name}
    new = {i for i in outcome.added if i.kind != ENTRY.name or i.owner not in new_timelines}
    origins: dict[int, int] = {}
    explained = set()
    for *named, uid in theirs.rows(
        "SELECT kind, key, owner, uid FROM arrivals JOIN imports ON id = origin_id"
    ):
        item = alignment.item(Item(*named))
        if item in new or project.value(f"SELECT 1 FROM arrivals WHERE {IS_ITEM}", item):
            origins[uid] = origins.get(uid) or _known_import(project, uid)
            sql = "INSERT OR IGNORE INTO arrivals VALUES (?, ?, ?, ?, ?)"
            project.write(sql, (*item, origins[uid], import_id))
            explained.add(item)
    sql = f"INSERT OR IGNORE INTO arrivals VALUES (?, ?, ?, {import_id}, {import_id})"
    project.write_many(sql, new - explained)
    # An article was noted as the merge's own when it was saved, in case that was cancelled.
    sql = f"DELETE FROM arrivals WHERE {IS_ITEM} AND origin_id = {import_id}"
    project.write_many(sql, explained)
