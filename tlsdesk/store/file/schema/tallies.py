"""Format 2: each topic's articles counted by triggers, since the window asks after every edit."""


def _tally(sign: str, article: str, members: str) -> str:
    return f"""INSERT INTO topic_counts
        SELECT topic_id, {article}.lang, {sign}1, {sign}({article}.outlet != '') FROM {members}
        ON CONFLICT DO UPDATE SET articles = articles + excluded.articles,
                                  with_outlet = with_outlet + excluded.with_outlet;"""


def _member(row: str) -> str:
    return f"(SELECT {row}.topic_id AS topic_id), articles WHERE id = {row}.article_id"


_ITS_TOPICS = "topic_articles WHERE article_id = new.id"

STATEMENTS = (
    "CREATE INDEX topics_by_article ON topic_articles (article_id)",
    """CREATE TABLE topic_counts (
        topic_id INTEGER NOT NULL,
        lang TEXT NOT NULL,
        articles INTEGER NOT NULL,
        with_outlet INTEGER NOT NULL,
        PRIMARY KEY (topic_id, lang)
    ) WITHOUT ROWID""",
    """INSERT INTO topic_counts SELECT topic_id, lang, count(*), sum(outlet != '')
       FROM topic_articles JOIN articles ON id = article_id GROUP BY topic_id, lang""",
    f"""CREATE TRIGGER count_joining AFTER INSERT ON topic_articles
        BEGIN {_tally("+", "articles", _member("new"))} END""",
    f"""CREATE TRIGGER count_leaving AFTER DELETE ON topic_articles
        BEGIN {_tally("-", "articles", _member("old"))} END""",
    f"""CREATE TRIGGER count_corrected AFTER UPDATE OF lang, outlet ON articles
        BEGIN {_tally("-", "old", _ITS_TOPICS)} {_tally("+", "new", _ITS_TOPICS)} END""",
)
