"""A topic's names from plain texts, with no project."""

from itertools import repeat

from tlsdesk.names.finder import find_names
from tlsdesk.names.tally import Finds
from tlsdesk.names.topic import ArticleFinds, topic_names


def found_in(*texts, rules=()):
    """Each text is a language and its words."""
    articles = [
        ArticleFinds(n, lang, n, Finds.of(find_names(text, lang), repeat(True)))
        for n, (lang, text) in enumerate(texts)
    ]
    return topic_names(1, articles, lambda n: (texts[n][1], [(0, len(texts[n][1]))]), rules)


def by_spelling(*texts, rules=()):
    names = reversed(found_in(*texts, rules=rules).names)
    return {spelling: name for name in names for spelling in name.spellings}
