"""The file format. A released migration never changes: add another after it."""

import json

from sqlite_utils import Database, Migrations

from tlsdesk.domain.corpus.analysis import SearchText
from tlsdesk.store.file.schema import (
    collection,
    curation,
    digests,
    first,
    identities,
    name_edits,
    names,
    sources,
    spans,
    tallies,
)

APPLICATION_ID = 0x746C7364  # "tlsd"
FORMAT_VERSION = 5
FIRST_WITH_VERSIONS = 3

_NOT_TO_BE_LEARNT = ("share_of_days_taken", "share_of_period_taken", "candidates", "time_in_story")

migrations = Migrations("tlsdesk")


def _run(db: Database, statements: str) -> None:
    # Not `executescript`, which would commit the transaction that holds the whole upgrade.
    for statement in statements.split(";"):
        db.execute(statement)


@migrations()
def m001_first_schema(db: Database) -> None:
    _run(db, first.STATEMENTS)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


@migrations()
def m002_curation_and_collection(db: Database) -> None:
    for part in (curation, sources, collection):
        _run(db, part.STATEMENTS)
    for statement in tallies.STATEMENTS:
        db.execute(statement)
    _drop_noise_from_lessons(db)
    db.execute("PRAGMA user_version = 2")


def _drop_noise_from_lessons(db: Database) -> None:
    """Format 1's lessons could weigh these so that a draft took its period's first days."""
    for lesson_id, stored in db.execute("SELECT id, weights FROM lessons").fetchall():
        lesson = json.loads(stored)
        for model in lesson.values():
            model["linear"] = {
                name: weight
                for name, weight in model["linear"].items()
                if name not in _NOT_TO_BE_LEARNT
            }
        db.execute("UPDATE lessons SET weights = ? WHERE id = ?", [json.dumps(lesson), lesson_id])


@migrations()
def m003_spans(db: Database) -> None:
    _run(db, spans.STATEMENTS)
    _index_again(db)
    db.execute("PRAGMA user_version = 3")


def _index_again(db: Database) -> None:
    """Older formats did not keep what the search index was given."""
    texts = "SELECT id, title, text FROM articles JOIN article_texts ON article_id = id ORDER BY id"
    for article_id, title, text in db.execute(texts):
        from tlsdesk.text.words import searchable

        given = SearchText.of(searchable(title), searchable(text))
        db.execute("INSERT INTO search_texts VALUES (?, ?)", [article_id, given.packed])
    db.conn.executemany(
        "INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)",
        (
            (article_id, *SearchText.unpacked(packed)[:2])
            for article_id, packed in db.execute("SELECT * FROM search_texts")
        ),
    )


@migrations()
def m004_identities(db: Database) -> None:
    _run(db, identities.STATEMENTS)
    identities.give_uids(db)


@migrations()
def m005_names(db: Database) -> None:
    for statement in names.STATEMENTS:
        db.execute(statement)


@migrations()
def m006_name_edits(db: Database) -> None:
    _run(db, name_edits.STATEMENTS)


def _add_entry_field(db: Database, name: str) -> None:
    """Text, empty at first. The versions that desks merge by get it too."""
    db.execute(f"ALTER TABLE entries ADD COLUMN {name} TEXT NOT NULL DEFAULT ''")
    db.execute(
        f"""UPDATE versions SET value = json_set(value, '$.{name}', '')
            WHERE kind = 'entry' AND json_type(value) = 'object'"""
    )
    sql = "SELECT id, choices FROM conflicts WHERE kind = 'entry'"
    for conflict_id, stored in db.execute(sql).fetchall():
        choices = [value and value | {name: ""} for value in json.loads(stored)]
        given = [json.dumps(choices, ensure_ascii=False), conflict_id]
        db.execute("UPDATE conflicts SET choices = ? WHERE id = ?", given)


@migrations()
def m007_entry_tags(db: Database) -> None:
    _add_entry_field(db, "tags")
    db.execute("PRAGMA user_version = 4")


@migrations()
def m008_shortened_lines(db: Database) -> None:
    _add_entry_field(db, "shortened")


@migrations()
def m009_machine_written(db: Database) -> None:
    _add_entry_field(db, "written_by")


@migrations()
def m010_digests(db: Database) -> None:
    for statement in digests.STATEMENTS:
        db.execute(statement)
    db.execute("PRAGMA user_version = 5")
