"""Format 3: the analyst's rules for names, and each spelling's names, which are derived."""

STATEMENTS = """
CREATE TABLE name_rules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    topic_id INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    key TEXT NOT NULL,
    action TEXT NOT NULL,
    spellings TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (topic_id, key)
);
CREATE TABLE name_spellings (
    key TEXT NOT NULL,
    topic_id INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    is_acronym INTEGER NOT NULL,
    PRIMARY KEY (key, topic_id, rank),
    FOREIGN KEY (topic_id, rank) REFERENCES names (topic_id, rank) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX name_spellings_by_name ON name_spellings (topic_id, rank);
UPDATE name_lists SET made_with = NULL
"""
