"""What a change to each journalled table means outside the store."""

from tlsdesk.domain.changes import Change

CHANGE_OF_TABLE = {
    "topics": Change.TOPICS,
    "topic_articles": Change.TOPICS,
    "articles": Change.ARTICLES,
    "mention_corrections": Change.ARTICLES,
    "article_texts": Change.ARTICLE_TEXTS,
    "keywords": Change.KEYWORDS,
    "glossary": Change.GLOSSARY,
    "timelines": Change.TIMELINES,
    "entries": Change.ENTRIES,
    "citations": Change.CITATIONS,
}
