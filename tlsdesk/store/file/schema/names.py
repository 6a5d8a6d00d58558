"""Format 3: each topic's names. All of it is derived, and is made again when it is out of date.

`changes` counts what has happened to the topic's articles, and `breaks` what makes earlier
readings of them unfit to keep: a text was rewritten, or an article is gone.
"""

_CHANGED = "UPDATE name_lists SET changes = changes + 1 WHERE topic_id"
_ITS_TOPICS = "SELECT topic_id FROM topic_articles WHERE article_id = new.id"
_BROKEN = "UPDATE name_lists SET breaks = breaks + 1"

STATEMENTS = (
    """CREATE TABLE name_lists (
        topic_id INTEGER PRIMARY KEY REFERENCES topics ON DELETE CASCADE,
        changes INTEGER NOT NULL DEFAULT 0,
        breaks INTEGER NOT NULL DEFAULT 0,
        made_after INTEGER,
        made_with TEXT
    )""",
    """CREATE TABLE names (
        topic_id INTEGER NOT NULL REFERENCES name_lists ON DELETE CASCADE,
        rank INTEGER NOT NULL,
        id INTEGER NOT NULL,
        kind TEXT NOT NULL,
        hidden INTEGER NOT NULL,
        searchable TEXT NOT NULL,
        fields TEXT NOT NULL,
        articles TEXT NOT NULL,
        UNIQUE (topic_id, rank),
        UNIQUE (topic_id, id)
    )""",
    """CREATE TABLE name_mentions (
        article_id INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
        topic_id INTEGER NOT NULL REFERENCES name_lists ON DELETE CASCADE,
        mentions TEXT NOT NULL,
        UNIQUE (article_id, topic_id)
    )""",
    "CREATE INDEX name_mentions_by_topic ON name_mentions (topic_id)",
    f"""CREATE TRIGGER names_joining AFTER INSERT ON topic_articles
        BEGIN {_CHANGED} = new.topic_id; END""",
    f"""CREATE TRIGGER names_leaving AFTER DELETE ON topic_articles
        BEGIN {_CHANGED} = old.topic_id; END""",
    f"""CREATE TRIGGER names_corrected AFTER UPDATE OF analysed_with, excluded ON articles
        BEGIN {_CHANGED} IN ({_ITS_TOPICS}); END""",
    f"""CREATE TRIGGER names_rewritten AFTER UPDATE ON article_texts WHEN old.text != new.text
        BEGIN {_BROKEN}; DELETE FROM name_mentions WHERE article_id = new.article_id; END""",
    # Any topic may still hold a spelling from the article, which must not outlast its erasing.
    f"""CREATE TRIGGER names_removed AFTER DELETE ON articles
        BEGIN {_BROKEN}, made_with = NULL; DELETE FROM names; DELETE FROM name_mentions; END""",
)
