"""Format 2: what the analyst edits, and the journal that undoes it.

Tables are rebuilt so that no id is ever used twice, and every row has one: an undo finds its
rows by id, whatever was imported since.
"""

STATEMENTS = """
CREATE TABLE new_topics (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    method TEXT
);
INSERT INTO new_topics SELECT * FROM topics;
DROP TABLE topics;
ALTER TABLE new_topics RENAME TO topics;

CREATE TABLE new_keywords (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    topic_id INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    lang TEXT NOT NULL,
    phrase TEXT NOT NULL,
    excludes INTEGER NOT NULL DEFAULT 0,
    unreviewed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (topic_id, lang, phrase)
);
INSERT INTO new_keywords (topic_id, lang, phrase) SELECT * FROM keywords ORDER BY rowid;
DROP TABLE keywords;
ALTER TABLE new_keywords RENAME TO keywords;

CREATE TABLE new_entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    timeline_id INTEGER NOT NULL REFERENCES timelines ON DELETE CASCADE,
    day TEXT NOT NULL,
    text TEXT NOT NULL,
    lang TEXT NOT NULL,
    translated_by TEXT NOT NULL,
    fault TEXT NOT NULL,
    importance REAL NOT NULL,
    status TEXT NOT NULL,
    precision TEXT NOT NULL DEFAULT 'day',
    until TEXT,
    approximate INTEGER NOT NULL DEFAULT 0,
    note TEXT NOT NULL DEFAULT '',
    edited INTEGER NOT NULL DEFAULT 0,
    translated_from TEXT NOT NULL DEFAULT '',
    unreviewed INTEGER NOT NULL DEFAULT 0,
    novelty TEXT NOT NULL DEFAULT '',
    drafted_day TEXT,
    origin INTEGER NOT NULL DEFAULT 0,
    revised INTEGER NOT NULL DEFAULT 0
);
INSERT INTO new_entries (id, timeline_id, day, text, lang, translated_by, fault, importance, status)
    SELECT * FROM entries;
UPDATE new_entries SET translated_from = coalesce(
    (SELECT lang FROM citations JOIN articles ON articles.id = article_id
     WHERE entry_id = new_entries.id), '') WHERE translated_by != '';
UPDATE new_entries SET origin = id, revised = id WHERE status != 'proposed';
DROP TABLE entries;
ALTER TABLE new_entries RENAME TO entries;
CREATE INDEX entries_by_timeline ON entries (timeline_id, day);
CREATE INDEX entries_by_revision ON entries (revised);

CREATE TABLE new_citations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    entry_id INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    article_id INTEGER NOT NULL REFERENCES articles,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    quote TEXT NOT NULL,
    lost INTEGER NOT NULL DEFAULT 0
);
INSERT INTO new_citations (entry_id, article_id, start, stop, quote)
    SELECT * FROM citations ORDER BY rowid;
DROP TABLE citations;
ALTER TABLE new_citations RENAME TO citations;
CREATE INDEX citations_by_entry ON citations (entry_id);
CREATE INDEX citations_by_article ON citations (article_id);

CREATE TABLE new_glossary (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    variants TEXT NOT NULL,
    lang TEXT NOT NULL
);
INSERT INTO new_glossary (name, variants, lang) SELECT * FROM glossary ORDER BY rowid;
DROP TABLE glossary;
ALTER TABLE new_glossary RENAME TO glossary;

ALTER TABLE timelines ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE timelines ADD COLUMN adopted TEXT NOT NULL DEFAULT '[]';
ALTER TABLE timelines ADD COLUMN is_rival INTEGER NOT NULL DEFAULT 0;
ALTER TABLE articles ADD COLUMN starred INTEGER NOT NULL DEFAULT 0;
ALTER TABLE articles ADD COLUMN excluded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE articles ADD COLUMN corrected INTEGER NOT NULL DEFAULT 0;
CREATE INDEX articles_by_day ON articles (published);
CREATE INDEX mentions_by_day ON mentions (value) WHERE precision = 'day';
CREATE TABLE mention_corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (article_id, start)
);

CREATE TABLE edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    edit_id INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE,
    table_name TEXT NOT NULL,
    before TEXT,
    after TEXT
);
CREATE INDEX changes_by_edit ON changes (edit_id);
CREATE TABLE history (id INTEGER PRIMARY KEY, made TEXT NOT NULL, name TEXT NOT NULL,
                      detail TEXT NOT NULL)
"""
