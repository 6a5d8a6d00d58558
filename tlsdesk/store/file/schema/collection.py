"""Format 2: the queue and the log of collection from the web.

A collection outlives its topic, whose id is never used again, so that undoing a delete restores it.
"""

STATEMENTS = """
CREATE TABLE collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    topic_id INTEGER NOT NULL,
    started TEXT NOT NULL,
    first_day TEXT,
    last_day TEXT,
    budget INTEGER
);
CREATE TABLE collection_tasks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    link TEXT NOT NULL,
    listed_by INTEGER,
    standing REAL NOT NULL,
    kind TEXT NOT NULL,
    url TEXT NOT NULL,
    lang TEXT NOT NULL,
    first_day TEXT,
    last_day TEXT,
    title TEXT NOT NULL,
    outlet TEXT NOT NULL,
    summary TEXT NOT NULL,
    named_by TEXT,
    outcome TEXT NOT NULL,
    detail TEXT NOT NULL,
    may_retry INTEGER NOT NULL,
    article_id INTEGER,
    finished TEXT NOT NULL,
    UNIQUE (link, collection_id)
);
CREATE INDEX collection_tasks_by_outcome ON collection_tasks (collection_id, outcome);
CREATE INDEX collection_tasks_by_listing ON collection_tasks (listed_by, outcome);
CREATE TABLE resting_hosts (host TEXT PRIMARY KEY, until REAL NOT NULL)
"""
