"""Format 2: the bytes that articles were read from, near duplicates, and what was merged."""

STATEMENTS = """
CREATE TABLE captures (
    sha256 TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    captured TEXT NOT NULL,
    packed BLOB NOT NULL
);
CREATE TABLE likeness (
    key INTEGER NOT NULL,
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    PRIMARY KEY (key, article_id)
) WITHOUT ROWID;
CREATE INDEX likeness_by_article ON likeness (article_id);
CREATE TABLE merged_into_topics (
    topic_id INTEGER NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (topic_id, digest)
) WITHOUT ROWID;
CREATE TABLE merged (
    digest BLOB PRIMARY KEY,
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE
) WITHOUT ROWID
"""
