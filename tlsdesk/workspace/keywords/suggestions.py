"""Suggest keywords from a topic's ground truth or its articles."""

from collections.abc import Collection

from tlsdesk.domain.corpus.keywords import EVERY_LANGUAGE, Keyword, KeywordSource, Suggestions
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders.builtin import builtin_encoder
from tlsdesk.store.articles import articles
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics import keywords
from tlsdesk.text.matching import finds
from tlsdesk.text.sgrank import sgrank
from tlsdesk.workspace.keywords.counts import TopicArticles

_ARTICLES_READ = 300
_OPENING_SENTENCES = 4
_LACKING = {
    KeywordSource.CORPUS: "articles",
    KeywordSource.GROUND_TRUTH: "ground truth",
    None: "ground truth or articles",
}


def sampled_openings(project: Project, ids: Collection[int]) -> list[str]:
    """The openings of a few hundred of the articles, evenly spread, stand for all of them."""
    sample = sorted(ids)[:: len(ids) // (_ARTICLES_READ + 1) + 1]
    return articles.openings(project, sample, _OPENING_SENTENCES)


def suggest(
    held: TopicArticles, lang: str, source: KeywordSource | None, most: int, progress: Progress
) -> Suggestions:
    progress("Suggesting keywords", 0, 0)
    truths = keywords.ground_truth_texts(held.project, held.topic_id, lang)
    lacking = _LACKING[source]
    source = source or (KeywordSource.GROUND_TRUTH if truths else KeywordSource.CORPUS)
    is_corpus = source == KeywordSource.CORPUS
    texts = sampled_openings(held.project, held.in_use(lang)) if is_corpus else truths
    if not texts:
        raise InputError(f"The topic has no {lacking} in {language_name(lang)}")
    known = [k.phrase for k in held.keywords if k.lang in (lang, EVERY_LANGUAGE)]
    chosen: list[str] = []
    for phrase in sgrank(texts, lang, builtin_encoder().rarity):
        # "Libyan" and "east Libya" would find nothing that "Libya" does not.
        if len(chosen) < most and not any(finds(other, phrase) for other in [*known, *chosen]):
            stems = (phrase if " " not in word and finds(phrase, word) else word for word in chosen)
            chosen = list(dict.fromkeys([*stems, phrase]))
    return Suggestions(source, {phrase: held.matches(Keyword(phrase, lang)) for phrase in chosen})
