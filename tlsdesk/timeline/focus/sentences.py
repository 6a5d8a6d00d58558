"""Choose the sentences that a timeline about a question may use."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from tlsdesk.domain.corpus.evidence import Passage
from tlsdesk.domain.corpus.names import NameMention
from tlsdesk.timeline.focus.question import Question, Subject
from tlsdesk.timeline.focus.roles import CENTRAL, PASSING, SECONDARY, name_strengths
from tlsdesk.timeline.focus.themes import Themes
from tlsdesk.timeline.write.pool import Matrix

_ENOUGH_ARTICLES = {CENTRAL: 8, SECONDARY: 3, PASSING: 0}


class Answer(NamedTuple):
    passages: list[Passage]
    witnesses: list[Passage]
    """These and the lesser ones. They make no line, but say which days mattered."""
    words: list[str]
    """Those of the articles that its themes were most often found as, or else the nearest."""
    cues: Collection[str] = ()
    """All that a theme was found by."""


def about(
    question: Question,
    passages: Sequence[Passage],
    mentions: Sequence[Sequence[NameMention]],
    languages: Mapping[int, str],
) -> Answer:
    """What merely names a subject is taken only where few articles say more of it."""
    if not passages:
        return Answer([], [], [])
    themes = cache(partial(Themes, passages, languages))
    articles = np.array([passage.article_id for passage in passages])

    def strengths(subject: Subject, *, widen: bool) -> Matrix:
        found = [name_strengths(name, passages, mentions) for name in subject.names]
        if subject.words:
            found.append(themes().strengths(subject, widen=widen))
        # Where a sentence has several things that were asked for together, one may stand late.
        return np.asarray(np.max(found, axis=0) * np.all(found, axis=0))

    is_allowed = np.ones(len(passages), bool)
    for subject in question.unwanted:
        is_allowed &= strengths(subject, widen=False) == 0
    is_taken, is_witness = np.zeros((2, len(passages)), bool)
    for subject in question.wanted:
        found = strengths(subject, widen=True) * is_allowed
        least = next(s for s, n in _ENOUGH_ARTICLES.items() if len({*articles[found >= s]}) >= n)
        is_taken |= found >= least
        is_witness |= found >= min(least, SECONDARY)
    cues = themes().cues if any(subject.words for subject in question.wanted) else ()
    taken_as = (word for s in question.wanted if s.words for word in themes().taken_as[s.words])
    return Answer(
        list(compress(passages, is_taken)),
        list(compress(passages, is_witness)),
        [*dict.fromkeys(taken_as)],
        cues,
    )
