"""Show what a search found: in the reader, in a snippet, and as which names."""

from collections.abc import Sequence

from tlsdesk.domain.corpus.articles import Article, Highlights, Snippet, are_quickly_named
from tlsdesk.domain.corpus.keywords import EVERY_LANGUAGE, Keyword
from tlsdesk.domain.corpus.names import also_spelled
from tlsdesk.store.articles import articles
from tlsdesk.store.articles.search import may_be_name, names_of
from tlsdesk.store.names import lists, names
from tlsdesk.store.names.spellings import usual_names
from tlsdesk.store.topics import topics
from tlsdesk.store.topics.keywords import read_keywords
from tlsdesk.text.matching import joined, phrase_spans
from tlsdesk.text.queries import Term, keyword_term, parse, terms_of, wanted_terms
from tlsdesk.text.snippets import snippet
from tlsdesk.workspace.project.topics import OpenProject

# The window asks on its own thread, and some saved pages hold megabytes of comments.
_MOST_HIGHLIGHTED_CHARACTERS = 60_000
_NAMES_BEHIND = "Other spellings of a name may be missing until the topic's names are listed again."
_MOST_TERMS_APART = 8


class Searches(OpenProject):
    """These read the names as they are stored, which is as the search itself left them."""

    def snippet(self, article_id: int, search: str, topic: str | None = None) -> Snippet:
        """The stretch of its text with most of the search's words, or else its opening."""
        terms, topic_id = wanted_terms(search), self._topic_id(topic)
        article = articles.article(self._project, article_id)
        spans = [self._spans(article, [term], topic_id) for term in terms[:_MOST_TERMS_APART]]
        if not any(spans):
            spans = [self._spans(article, terms, topic_id, len(article.text))]
        return snippet(article.text, spans)

    def spelling_notes(self, search: str | Keyword, topic: str | None = None) -> list[str]:
        """A sentence for each word of a search, or for a keyword, that also finds a name."""
        topic_id = self._topic_id(topic)
        terms = [_term(search)] if isinstance(search, Keyword) else terms_of(parse(search))
        notes = (also_spelled(t.typed, names_of(self._project, topic_id, t)) for t in terms)
        found = list(dict.fromkeys(filter(None, notes)))
        searched = [held for held in self.topics() if topic_id in (None, held.id)]
        is_behind = not all(lists.is_up_with_articles(self._project, t.id) for t in searched)
        may_be_names = any(may_be_name(self._project, t) for t in terms_of(parse(str(search))))
        return found + [_NAMES_BEHIND] * (
            is_behind and may_be_names and not are_quickly_named(searched)
        )

    def highlights(self, article: Article, topic: str | None, *, search: str = "") -> Highlights:
        """Where the article's text holds the topic's keywords and names, and a search's words."""
        topic_id = None if topic is None else topics.find_topic(self._project, topic)
        wanted: list[Term] = []
        unwanted: list[Term] = []
        for keyword in read_keywords(self._project, topic_id) if topic_id else ():
            applies = not keyword.excludes or keyword.lang in (article.lang, EVERY_LANGUAGE)
            if applies and not keyword.unreviewed:
                (unwanted if keyword.excludes else wanted).append(_term(keyword))
        mentions = names.mentions_in(self._project, topic_id, article.id) if topic_id else []
        return Highlights(
            self._spans(article, wanted, topic_id),
            self._spans(article, unwanted, topic_id),
            self._spans(article, wanted_terms(search), topic_id),
            [mention for mention in mentions if mention.end <= _MOST_HIGHLIGHTED_CHARACTERS],
        )

    def _spans(
        self,
        article: Article,
        terms: Sequence[Term],
        topic_id: int | None,
        reach: int = _MOST_HIGHLIGHTED_CHARACTERS,
    ) -> list[tuple[int, int]]:
        spans = phrase_spans(article.text[:reach], (term.phrase for term in terms))
        keys = (" ".join(term.phrase.words) for term in terms if not term.is_exact)
        for topic, ids in usual_names(self._project, topic_id, keys).items():
            held = names.mentions_in(self._project, topic, article.id)
            spans += ((m.start, m.end) for m in held if m.name_id in ids and m.end <= reach)
        return joined(spans)


def _term(keyword: Keyword) -> Term:
    return keyword_term(keyword.phrase, excludes=keyword.excludes)
