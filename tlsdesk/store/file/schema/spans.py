"""Format 3: one table for the spans of every annotator, and a version for each annotator.

An article's `analysed_with` is the stamp of a row of `annotator_versions`. With an unknown stamp,
as after this upgrade, every annotator runs again.
"""

# No index begins with the layer: the planner would take a whole layer for a few rows.
STATEMENTS = """
CREATE TABLE spans (
    article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    layer TEXT NOT NULL,
    position INTEGER NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL,
    key,
    kind TEXT NOT NULL,
    subkind TEXT NOT NULL,
    note TEXT NOT NULL,
    detail TEXT NOT NULL,
    sentence INTEGER,
    PRIMARY KEY (article_id, layer, position)
) WITHOUT ROWID;
INSERT INTO spans
    SELECT article_id, 'sentence', position, start, stop, fingerprint, '', '', '', '', NULL
    FROM sentences;
INSERT INTO spans
    SELECT article_id, 'date', row_number() OVER (PARTITION BY article_id ORDER BY start) - 1,
           start, stop, value, kind, precision, explanation, part, sentence_position
    FROM mentions;
DROP TABLE sentences;
DROP TABLE mentions;
CREATE INDEX spans_by_key ON spans (key, layer) WHERE key IS NOT NULL;
CREATE VIEW sentences AS
    SELECT article_id, position, start, stop, key AS fingerprint
    FROM spans WHERE layer = 'sentence';
CREATE VIEW mentions AS
    SELECT article_id, start, stop, key AS value, subkind AS precision, kind,
           note AS explanation, detail AS part, sentence AS sentence_position
    FROM spans WHERE layer = 'date';
CREATE TABLE annotator_versions (stamp TEXT PRIMARY KEY, versions TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE search_texts (
    article_id INTEGER PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    packed BLOB NOT NULL
);
INSERT INTO search (search) VALUES ('delete-all')
"""
