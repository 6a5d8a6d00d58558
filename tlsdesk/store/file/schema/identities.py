"""Format 3: identities that survive copying, versions to merge by, imports and erasures."""

import json
from collections.abc import Iterator
from typing import Any

from sqlite_utils import Database

from tlsdesk.store.file.uids import derived_uid

Rows = dict[int, dict[str, Any]]

STATEMENTS = """
ALTER TABLE topics ADD COLUMN uid INTEGER NOT NULL DEFAULT 0;
ALTER TABLE timelines ADD COLUMN uid INTEGER NOT NULL DEFAULT 0;
ALTER TABLE timelines ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN uid INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE mention_corrections ADD COLUMN uid INTEGER NOT NULL DEFAULT 0;
CREATE INDEX articles_by_file ON articles (sha256);
DROP TABLE merged;
DROP TABLE merged_into_topics;
CREATE TABLE aliases (
    identity BLOB PRIMARY KEY,
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX aliases_by_article ON aliases (article_id);
CREATE TABLE versions (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    owner INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    parents TEXT NOT NULL,
    value TEXT,
    clock INTEGER NOT NULL,
    by_hand INTEGER NOT NULL,
    import_id INTEGER,
    is_head INTEGER NOT NULL,
    PRIMARY KEY (kind, key, owner, stamp)
);
CREATE INDEX heads ON versions (kind, key, owner) WHERE is_head;
CREATE TABLE conflicts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    owner INTEGER NOT NULL,
    choices TEXT NOT NULL,
    UNIQUE (kind, key, owner)
);
CREATE TABLE imports (
    id INTEGER PRIMARY KEY,
    uid INTEGER NOT NULL UNIQUE,
    made TEXT NOT NULL,
    name TEXT NOT NULL,
    outcome TEXT NOT NULL,
    is_merge INTEGER NOT NULL,
    undone INTEGER NOT NULL
);
CREATE TABLE arrivals (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    owner INTEGER NOT NULL,
    origin_id INTEGER NOT NULL,
    import_id INTEGER NOT NULL,
    PRIMARY KEY (kind, key, owner, origin_id)
) WITHOUT ROWID;
CREATE TABLE imported_paths (digest BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE waiting_keywords (
    topic_key TEXT NOT NULL,
    lang TEXT NOT NULL,
    phrase TEXT NOT NULL,
    import_id INTEGER NOT NULL,
    UNIQUE (topic_key, lang, phrase)
);
CREATE TABLE erased (digest TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID
"""
_AFTERWARDS = (
    "ALTER TABLE timelines DROP COLUMN is_rival",
    """UPDATE changes SET before = json_remove(before, '$.is_rival'),
       after = json_remove(after, '$.is_rival') WHERE table_name = 'timelines'""",
    "UPDATE entries SET origin = uid_of(origin) WHERE origin",
    """UPDATE changes SET
       before = json_replace(before, '$.origin', uid_of(json_extract(before, '$.origin'))),
       after = json_replace(after, '$.origin', uid_of(json_extract(after, '$.origin')))
       WHERE table_name = 'entries'""",
    "CREATE UNIQUE INDEX topics_by_uid ON topics (uid)",
    "CREATE UNIQUE INDEX timelines_by_uid ON timelines (uid)",
    "CREATE INDEX entries_by_uid ON entries (timeline_id, uid)",
)


def give_uids(db: Database) -> None:
    """From what two copies of a project share, however each was edited since. Rows that only the
    journal holds get theirs too, since an undo may bring them back."""
    topics, taken = {}, set[int]()
    for row_id, row in _first_rows(db, "topics").items():
        key = " ".join(_first_name(db, row["name"]).casefold().split())
        uid = next(u for n in range(len(taken) + 1) if (u := derived_uid(key, n)) not in taken)
        topics[row_id] = {"uid": uid}
        taken.add(uid)
    timelines = {}
    for row_id, row in _first_rows(db, "timelines").items():
        [(seconds,)] = db.execute("SELECT CAST(strftime('%s', ?) AS INT)", [row["created"]])
        position = row_id + (0 if row["is_rival"] else (seconds or 0) * 10**6)
        uid = derived_uid(
            row_id, row["kind"], row["lang"], row["created"], row["name"], row["settings"]
        )
        timelines[row_id] = {"uid": uid, "position": position}
    # Two copies give the same numbers to different rows, which their first texts tell apart.
    added = _added_to_older_timelines(db)
    entries, rows = {}, _first_rows(db, "entries")
    for row_id, row in rows.items():
        owner = timelines.get(row["timeline_id"], {}).get("uid")
        uid = derived_uid(owner, row_id, row_id in added and row["text"])
        entries[row_id] = {"uid": uid, "position": row_id}
    dates = {
        row_id: {"uid": derived_uid(row["start"], row["stop"], 0)}
        for row_id, row in _first_rows(db, "mention_corrections").items()
    }
    for table, given in (
        ("topics", topics),
        ("timelines", timelines),
        ("entries", entries),
        ("mention_corrections", dates),
    ):
        _set(db, table, given)
    origins = {row_id: entry["uid"] for row_id, entry in entries.items()}
    db.conn.create_function("uid_of", 1, lambda origin: origins.get(origin, origin))
    for statement in _AFTERWARDS:
        db.execute(statement)


def _journal(db: Database, table: str) -> Iterator[tuple[int, Any, Any]]:
    sql = "SELECT id, before, after FROM changes WHERE table_name = ? ORDER BY edit_id, id"
    for change_id, *sides in db.execute(sql, [table]).fetchall():
        before, after = (side and json.loads(side) for side in sides)
        yield change_id, before, after


def _first_rows(db: Database, table: str) -> Rows:
    found: Rows = {}
    for _, before, after in _journal(db, table):
        found.setdefault((before or after)["id"], before or after)
    for row in db[table].rows:
        found.setdefault(row["id"], row)
    return dict(sorted(found.items()))


def _first_name(db: Database, name: str) -> str:
    """The history goes further back than the journal."""
    sql = "SELECT detail FROM history WHERE name = 'rename topic' ORDER BY id DESC"
    for (detail,) in db.execute(sql).fetchall():
        if (detail := " ".join(detail.split())).endswith(f" to {name}"):
            name = detail.removesuffix(f" to {name}")
    return name


def _added_to_older_timelines(db: Database) -> set[int]:
    sql = """SELECT json_extract(after, '$.id') FROM changes c JOIN edits ON edits.id = edit_id
             WHERE table_name = 'entries' AND before IS NULL AND NOT undone AND edit_id NOT IN (
                 SELECT edit_id FROM changes WHERE table_name = 'timelines' AND before IS NULL)"""
    return {row_id for (row_id,) in db.execute(sql)}


def _set(db: Database, table: str, given: Rows) -> None:
    for row_id, values in given.items():
        columns = ", ".join(f"{name} = :{name}" for name in values)
        db.execute(f"UPDATE {table} SET {columns} WHERE id = :id", values | {"id": row_id})
    for change_id, *sides in _journal(db, table):
        written = [side and json.dumps(side | given[side["id"]]) for side in sides]
        db.execute("UPDATE changes SET before = ?, after = ? WHERE id = ?", [*written, change_id])
