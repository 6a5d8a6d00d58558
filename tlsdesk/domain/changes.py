"""What an edit changed, so that whoever shows it knows what to read again."""

from enum import Flag, auto


class Change(Flag):
    NOTHING = 0
    TOPICS = auto()
    """Their names and methods, and which articles they hold."""
    ARTICLES = auto()
    """Titles, dates, languages, marks, and the dates that they mention."""
    ARTICLE_TEXTS = auto()
    KEYWORDS = auto()
    GLOSSARY = auto()
    NAMES = auto()
    """The analyst's rules for them."""
    TIMELINES = auto()
    ENTRIES = auto()
    CITATIONS = auto()
    CONFLICTS = auto()

    CORPUS = TOPICS | ARTICLES | ARTICLE_TEXTS
    EVERYTHING = CORPUS | KEYWORDS | GLOSSARY | NAMES | TIMELINES | ENTRIES | CITATIONS | CONFLICTS
