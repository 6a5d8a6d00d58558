"""A topic's articles as a run about a question reads them: only the sentences that answer it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

import numpy as np

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.corpus.evidence import ArticleFacts, DayReference, Passage
from tlsdesk.domain.corpus.names import NameMention
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.timelines import RunSettings
from tlsdesk.domain.wording import listed
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import names
from tlsdesk.store.topics import topics
from tlsdesk.text.folding import fold
from tlsdesk.timeline.candidates import OPENING_SENTENCES
from tlsdesk.timeline.focus.question import Question, read_question
from tlsdesk.timeline.focus.sentences import about
from tlsdesk.timeline.sources import UNDATED, Articles
from tlsdesk.timeline.witnesses import Rows
from tlsdesk.workspace.articles.nearness import cosines_with
from tlsdesk.workspace.names.corpus import NamedCorpus
from tlsdesk.workspace.names.updates import update
from tlsdesk.workspace.timelines.sources import kept_sources
from tlsdesk.workspace.timelines.subjects import NameFinder

_MOST_ARTICLES, _MOST_DATED_SENTENCES = 1500, 40
_LEAST_WEIGHT = 0.6


def _by_article(passages: Iterable[Passage]) -> dict[int, dict[int, Passage]]:
    found: dict[int, dict[int, Passage]] = {}
    for passage in passages:
        found.setdefault(passage.article_id, {})[passage.position] = passage
    return found


class FocusedCorpus(NamedCorpus):
    def __init__(
        self, project: Project, topic: Topic, settings: RunSettings, progress: Progress
    ) -> None:
        super().__init__(project, topic, progress)
        update(project, topic.id, progress)
        progress("Reading the corpus", 0, 0)
        finder = NameFinder(project, topic, language_code(settings.target))
        question = read_question(settings.about, finder)
        asked = (
            name for subject in (*question.wanted, *question.unwanted) for name in subject.names
        )
        parts = [(part, name) for name in asked for part in finder.with_parts(name)]
        self._asked = {part.id: name.id for part, name in parts}
        self._counts = {part.id: names.mention_counts(project, part) for part, _ in parts}
        scope = Scope(
            tuple(map(language_code, settings.sources)), topics.keywords_of(project, topic.id)
        )
        sources = kept_sources(project, topic, NamedCorpus(project, topic, progress), scope)
        rows = self._likely(sources.articles, question, settings, progress)
        likely = list(sources.facts(sources.articles.ids[rows].tolist()).values())
        dated = {a.id: sources.references_of(a.id)[:_MOST_DATED_SENTENCES] for a in likely}
        passages = super().passages(
            {i: {*range(OPENING_SENTENCES), *(r.position for r in dated[i])} for i in dated}
        )
        progress("Choosing sentences", 0, 0)
        languages = {article.id: article.lang for article in likely}
        answer = about(question, passages, self._mentions(passages), languages)
        if not (ids := {passage.article_id for passage in answer.passages}):
            hint = f". The nearest words are {listed(answer.words)}" * bool(answer.words)
            raise InputError(f"No article tells of “{settings.about}” on a known day{hint}")
        # Strays are left out, unless the question is about them.
        on_topic = {i for i in dated if sources.articles.on_topic[sources.row_of[i]]}
        fit = on_topic if 2 * len(ids & on_topic) >= len(ids) else dated.keys()
        self._found, self._witnesses = (
            _by_article(passage for passage in each if passage.article_id in fit)
            for each in (answer.passages, answer.witnesses)
        )
        self._about = [article for article in likely if article.id in self._witnesses]
        # An opening's date also dates the sentences beside it.
        self._dated = [
            reference
            for i, found in self._witnesses.items()
            for reference in dated[i]
            if reference.position in found
            or max(reference.position, min(found)) < OPENING_SENTENCES
        ]
        named = [name for subject in question.wanted for name in subject.names]
        self.taken_as = [*dict.fromkeys([*(name.name for name in named), *answer.words])]
        self._cues = {*answer.cues, *(fold(each) for name in named for each in name.spellings)}

    def is_named_in(self, text: str) -> bool:
        return any(map(fold(text).__contains__, self._cues))

    def _likely(
        self, held: Articles, question: Question, settings: RunSettings, progress: Progress
    ) -> Rows:
        """In a large topic, those that promise most: the period's first, and each day's in turn."""
        promise, is_open = Counter[int](), not all(subject.names for subject in question.wanted)
        for counts in self._counts.values():
            promise.update(counts)
        (rows,) = (is_open | np.isin(held.ids, list(promise))).nonzero()
        if len(rows) <= _MOST_ARTICLES:
            return rows
        ids, days = held.ids[rows].tolist(), held.published[rows]
        words = [word for subject in question.wanted for word in subject.words]
        for word in words:
            promise.update(super().keyword_scores(word).keys())
        worth = 0.1 * np.log1p([promise.get(i, 0) for i in ids])
        if words:
            worth += cosines_with(self._project, " ".join(words), ids, progress)
        by_day = np.lexsort((-worth, days))
        turns = np.empty(len(rows))
        turns[by_day] = np.arange(1, len(rows) + 1) - np.searchsorted(days, days[by_day])
        first = settings.start.toordinal() if settings.start else 0
        last = settings.end.toordinal() if settings.end else UNDATED
        is_outside = (days % UNDATED < first) | (days % UNDATED > last)
        order = np.lexsort((-worth, -(worth + 1) / turns**0.1, is_outside))
        return np.sort(rows[order[:_MOST_ARTICLES]])

    def _mentions(self, passages: list[Passage]) -> list[list[NameMention]]:
        """Each one's, of the names that were asked about."""
        naming = {i for counts in self._counts.values() for i in counts}
        held = {
            i: [
                mention._replace(name_id=self._asked[mention.name_id])
                for mention in names.mentions_in(self._project, self._topic_id, i, hidden=True)
                if mention.name_id in self._asked
            ]
            for i in naming.intersection(passage.article_id for passage in passages)
        }
        return [
            [m for m in held.get(p.article_id, ()) if p.start <= m.start < p.start + len(p.text)]
            for p in passages
        ]

    def articles(self) -> list[ArticleFacts]:
        return self._about

    def references(self) -> list[DayReference]:
        return self._dated

    def passages(self, positions: Mapping[int, Collection[int]]) -> list[Passage]:
        return [
            passage
            for article_id, wanted in positions.items()
            for position, passage in self._found.get(article_id, {}).items()
            if position in wanted
        ]

    def keyword_scores(self, keyword: str) -> dict[int, float]:
        """An article counts for more if it says more of the question."""
        return {
            article_id: score * _LEAST_WEIGHT ** (1 / len(self._witnesses[article_id]))
            for article_id, score in super().keyword_scores(keyword).items()
            if article_id in self._witnesses
        }
