"""Find a topic's keywords, and the words of a search, in an article."""

from tlsdesk.domain.corpus.articles import Article, Highlights
from tlsdesk.domain.corpus.keywords import EVERY_LANGUAGE
from tlsdesk.store.articles.search import search_terms
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics.keywords import read_keywords
from tlsdesk.text.matching import Phrase, phrase_spans

# The reader asks on the window's thread, and some saved pages hold megabytes of comments.
_MOST_CHARACTERS = 60_000


def highlights(project: Project, article: Article, topic_id: int | None, search: str) -> Highlights:
    wanted: list[Phrase] = []
    unwanted: list[Phrase] = []
    for keyword in read_keywords(project, topic_id) if topic_id else ():
        applies = not keyword.excludes or keyword.lang in (article.lang, EVERY_LANGUAGE)
        if applies and not keyword.unreviewed:
            phrase = Phrase.of(keyword.phrase, open_ended=True)
            (unwanted if keyword.excludes else wanted).append(phrase)
    searched = [term.phrase for term in search_terms(search) if not term.is_unwanted]
    text = article.text[:_MOST_CHARACTERS]
    return Highlights(*(phrase_spans(text, each) for each in (wanted, unwanted, searched)))
