"""Format 1."""

STATEMENTS = """
CREATE TABLE topics (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    method TEXT
);
CREATE TABLE keywords (
    topic_id INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    lang TEXT NOT NULL,
    phrase TEXT NOT NULL,
    UNIQUE (topic_id, lang, phrase)
);
CREATE TABLE articles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    identity BLOB NOT NULL UNIQUE,
    title TEXT NOT NULL,
    sort_title TEXT NOT NULL,
    published TEXT,
    lang TEXT NOT NULL,
    url TEXT NOT NULL,
    outlet TEXT NOT NULL,
    source TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    obtained TEXT NOT NULL,
    duplicate_group INTEGER NOT NULL,
    analysed_with TEXT NOT NULL
);
CREATE INDEX articles_by_duplicate_group ON articles (duplicate_group);
CREATE INDEX articles_by_analysis ON articles (analysed_with);
CREATE TABLE article_texts (
    article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    text TEXT NOT NULL
);
CREATE VIRTUAL TABLE search USING fts5(
    title, text, content='', tokenize="unicode61 remove_diacritics 0 categories 'L* N* M*'"
);
CREATE TABLE topic_articles (
    topic_id INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    PRIMARY KEY (topic_id, article_id)
) WITHOUT ROWID;
CREATE TABLE sentences (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    position INTEGER NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL,
    PRIMARY KEY (article_id, position)
) WITHOUT ROWID;
CREATE INDEX sentences_by_fingerprint ON sentences (fingerprint);
CREATE TABLE furniture (fingerprint INTEGER PRIMARY KEY);
CREATE TABLE mentions (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    value TEXT NOT NULL,
    precision TEXT NOT NULL,
    kind TEXT NOT NULL,
    explanation TEXT NOT NULL,
    part TEXT NOT NULL,
    sentence_position INTEGER,
    PRIMARY KEY (article_id, start)
) WITHOUT ROWID;
CREATE TABLE timelines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    topic_id INTEGER NOT NULL REFERENCES topics,
    kind TEXT NOT NULL,
    lang TEXT NOT NULL,
    created TEXT NOT NULL,
    made_with TEXT NOT NULL,
    settings TEXT,
    notices TEXT NOT NULL,
    import_digest TEXT,
    UNIQUE (topic_id, lang, import_digest)
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    timeline_id INTEGER NOT NULL REFERENCES timelines ON DELETE CASCADE,
    day TEXT NOT NULL,
    text TEXT NOT NULL,
    lang TEXT NOT NULL,
    translated_by TEXT NOT NULL,
    fault TEXT NOT NULL,
    importance REAL NOT NULL,
    status TEXT NOT NULL
);
CREATE INDEX entries_by_timeline ON entries (timeline_id, day);
CREATE TABLE citations (
    entry_id INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    article_id INTEGER NOT NULL REFERENCES articles,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    quote TEXT NOT NULL
);
CREATE INDEX citations_by_entry ON citations (entry_id);
CREATE TABLE lessons (id INTEGER PRIMARY KEY, created TEXT NOT NULL, weights TEXT NOT NULL);
CREATE TABLE glossary (name TEXT NOT NULL, variants TEXT NOT NULL, lang TEXT NOT NULL);
CREATE TABLE embeddings (
    model TEXT NOT NULL,
    text_key INTEGER NOT NULL,
    vector BLOB NOT NULL,
    PRIMARY KEY (model, text_key)
);
CREATE TABLE article_vectors (
    article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    vector BLOB NOT NULL
);
CREATE TABLE translations (
    route TEXT NOT NULL,
    original TEXT NOT NULL,
    translation TEXT NOT NULL,
    PRIMARY KEY (route, original)
)
"""
