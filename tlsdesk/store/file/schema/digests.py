"""Format 5: what runs have gathered from large topics. A change to any article drops all of it."""

_READ = ("title", "published", "lang", "duplicate_group", "excluded")
_DIFFERS = " OR ".join(f"old.{column} IS NOT new.{column}" for column in _READ)
_CHANGES = {
    "joining": "INSERT ON topic_articles",
    "leaving": "DELETE ON topic_articles",
    "added": "INSERT ON articles",
    "removed": "DELETE ON articles",
    "analysed": "UPDATE OF analysed_with ON articles",
    "corrected": f"UPDATE ON articles WHEN {_DIFFERS}",
    "rewritten": "UPDATE ON article_texts",
    "redated": "INSERT ON mention_corrections",
    "redated_again": "UPDATE ON mention_corrections",
    "undated": "DELETE ON mention_corrections",
    "furnished": "INSERT ON furniture",
    "unfurnished": "DELETE ON furniture",
}

STATEMENTS = (
    """CREATE TABLE digests (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        key TEXT NOT NULL,
        packed BLOB
    )""",
    "CREATE INDEX excluded_articles ON articles (id) WHERE excluded",
    *(
        f"CREATE TRIGGER digests_{name} AFTER {change} BEGIN DELETE FROM digests; END"
        for name, change in _CHANGES.items()
    ),
)
