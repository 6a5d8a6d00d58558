"""Look into a project's file with none of the product's own SQL."""

import re
import sqlite3
from contextlib import closing
from itertools import starmap, zip_longest
from operator import eq

from tlsdesk.text.words import searchable

_TIMES = {"obtained", "created", "captured", "made", "revised", "position", "uid", "origin"}
_TOKENIZER = "unicode61 remove_diacritics 0 categories 'L* N* M*'"


def tables(connection):
    sql = "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'"
    return sorted(name for (name,) in connection.execute(sql) if "sqlite_" not in name)


def contents(path):
    """Each table's rows, without the times at which they were made, or their random uids."""
    found = {}
    with closing(sqlite3.connect(path)) as connection:
        for table in tables(connection):
            columns = (row[1] for row in connection.execute(f"PRAGMA table_info({table})"))
            ignored = _TIMES - {"position"} if table == "spans" else _TIMES
            kept = ", ".join(f'"{column}"' for column in columns if column not in ignored)
            rows = connection.execute(f"SELECT {kept} FROM {table}")
            found[table] = set(map(_timeless, rows) if table == "changes" else rows)
    return found


def _timeless(row):
    return re.sub(r'"(created|revised|position|uid|origin)":[^,}]*', "", repr(row))


def faults(path):
    with closing(sqlite3.connect(path)) as connection:

        def rows(sql):
            return connection.execute(sql).fetchall()

        counted = """SELECT topic_id, lang, count(*) FROM topic_articles
                     JOIN articles ON id = article_id GROUP BY 1, 2"""
        tallied = "SELECT topic_id, lang, articles FROM topic_counts WHERE articles ORDER BY 1, 2"
        unread = """SELECT id FROM articles WHERE id NOT IN (SELECT article_id FROM article_texts)
                    OR id NOT IN (SELECT article_id FROM article_vectors)"""
        misquoted = """SELECT id FROM citations JOIN article_texts USING (article_id)
                       WHERE NOT lost AND substr(text, start + 1, stop - start) != quote"""
        holds = {
            "integrity": rows("PRAGMA integrity_check") == [("ok",)],
            "foreign keys": not rows("PRAGMA foreign_key_check"),
            "search index": _index_is_that_of_the_texts(connection),
            "counts": rows(counted) == rows(tallied),
            "half an article": not rows(unread),
            "citations": not rows(misquoted),
        }
    return [name for name, is_sound in holds.items() if not is_sound]


def _index_is_that_of_the_texts(connection):
    """FTS5's own check cannot tell, since the index holds no text to compare with."""
    connection.executescript(
        f"""CREATE VIRTUAL TABLE temp.fresh USING fts5(title, text, tokenize="{_TOKENIZER}");
            CREATE VIRTUAL TABLE temp.wanted USING fts5vocab(temp, fresh, instance);
            CREATE VIRTUAL TABLE temp.held USING fts5vocab(main, search, instance);"""
    )
    connection.create_function("searchable", 1, searchable)
    try:
        connection.execute("INSERT INTO search (search) VALUES ('integrity-check')")
    except sqlite3.DatabaseError:
        return False
    connection.execute(
        """INSERT INTO fresh (rowid, title, text) SELECT id, searchable(title), searchable(text)
           FROM articles JOIN article_texts ON article_id = id"""
    )
    wanted, held = (connection.execute(f"SELECT * FROM {t}") for t in ("wanted", "held"))
    return all(starmap(eq, zip_longest(wanted, held)))
