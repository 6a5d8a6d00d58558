"""Group articles into episodes, and episodes into stories.

Two articles of one long story may share little. Its episodes, though, each keep coming back to
the same few names and words, so groups are compared by what most of their articles share.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from tlsdesk.engines.encoders.protocol import Vectors, unit_rows
from tlsdesk.stories.features import Features, unit_sparse_rows

Labels = NDArray[np.intp]
"""Each article's group, numbered from 0."""

STRAY = -1
_FEWEST_ARTICLES = 4
_NAMES, _WORDS, _MEANING = 0.35, 0.35, 0.3
_SAME_EPISODE, _SAME_STORY, _BELONGS = 0.17, 0.42, 0.16
_SHARPNESS = 0.85
_LOST_IN_TRANSLATION = 0.35
_SHARING_A_NAME, _CLOSE_IN_MEANING = 0.45, 0.62
_RELATED, _PLAINLY_MIXED = 0.4, 0.12


def likeness(one: Features, other: Features) -> Vectors:
    """A row for each of the one, and a column for each of the other."""
    alike: Vectors = _MEANING * one.meanings @ other.meanings.T
    alike += _NAMES * (one.names @ other.names.T).toarray()
    alike += _WORDS * (one.words @ other.words.T).toarray()
    return alike


def profiles(articles: Features, labels: Labels) -> Features:
    """Of each group. A term counts by the pairs of its articles that share it."""
    members = _members(labels)

    def shared(rows: csr_array) -> csr_array:
        pairs = (members @ rows).power(2) - members @ rows.power(2)
        pairs.data = pairs.data.clip(0) ** _SHARPNESS
        return unit_sparse_rows(pairs)

    meanings = unit_rows(members @ articles.meanings)
    return Features(shared(articles.names), shared(articles.words), meanings)


def nearest(articles: Features, stories: Features) -> tuple[Labels, Vectors]:
    """Each article's story, and how well it fits there."""
    fits = likeness(articles, stories)
    best = fits.max(axis=1, initial=0)
    return np.where(best > _BELONGS, fits.argmax(axis=1) if fits.size else 0, STRAY), best


def cluster(articles: Features, languages: list[str]) -> Labels:
    if len(languages) < _FEWEST_ARTICLES:
        return np.full(len(languages), STRAY)
    distances = squareform((1 - likeness(articles, articles)).clip(0), checks=False)
    episodes = fcluster(linkage(distances, "average"), 1 - _SAME_EPISODE, "distance")
    labels = _at_least(2, episodes.astype(np.intp))
    spoken = _members(np.unique(languages, return_inverse=True)[1]).T.toarray()
    for _ in range(2):
        labels = _at_least(_FEWEST_ARTICLES, _joined(articles, spoken, labels))
        labels = _at_least(_FEWEST_ARTICLES, nearest(articles, profiles(articles, labels))[0])
    return _keeping(_have_a_subject(articles, labels), labels)


def is_mixed(articles: Features, labels: Labels) -> bool:
    """Whether many articles are in stories that have little to do with the largest."""
    if labels.max(initial=STRAY) < 1:
        return False
    stories, sizes = profiles(articles, labels), _members(labels).sum(axis=1)
    apart = (1 - likeness(stories, stories)[sizes.argmax()] / _RELATED).clip(0, 1)
    return bool(apart @ sizes >= _PLAINLY_MIXED * len(labels))


def _have_a_subject(articles: Features, labels: Labels) -> NDArray[np.bool_]:
    """Strays gather too, by their language or their tone, but have no name or theme in common."""
    members = _members(labels)
    sizes, naming = members.sum(axis=1), members @ articles.names.sign()
    is_close = np.linalg.norm(members @ articles.meanings, axis=1) >= _CLOSE_IN_MEANING * sizes
    return np.asarray(
        is_close | (naming.toarray().max(axis=1, initial=0) >= _SHARING_A_NAME * sizes)
    )


def _joined(articles: Features, spoken: Vectors, labels: Labels) -> Labels:
    """Groups that are each other's nearest are joined, for as long as they are near enough."""
    while labels.max() > 0:
        groups, members = profiles(articles, labels), _members(labels)
        languages, sizes = unit_rows(members @ spoken), members.sum(axis=1)
        alike = likeness(groups, groups)
        # Groups in other languages share fewer words, and a small one shows little of its story.
        alike /= 1 - _LOST_IN_TRANSLATION * (1 - languages @ languages.T)
        alike *= 1 + np.minimum(sizes, sizes[:, None]) ** -0.5
        alike = np.triu(alike, 1)
        alike += alike.T
        own, best = np.arange(len(sizes)), alike.argmax(axis=1)
        is_paired = (best[best] == own) & (alike.max(axis=1) > _SAME_STORY)
        if not is_paired.any():
            break
        joined = np.where(is_paired, np.minimum(own, best), own)
        labels = _at_least(1, np.append(joined, STRAY)[labels])
    return labels


def _members(labels: Labels) -> csr_array:
    rows = np.flatnonzero(labels != STRAY)
    ones = np.ones(len(rows), np.float32)
    return csr_array((ones, (labels[rows], rows)), (labels.max(initial=STRAY) + 1, len(labels)))


def _at_least(size: int, labels: Labels) -> Labels:
    return _keeping(np.bincount(labels[labels != STRAY]) >= size, labels)


def _keeping(is_kept: NDArray[np.bool_], labels: Labels) -> Labels:
    """The other groups' articles become strays, and these groups are numbered afresh."""
    return np.append(np.where(is_kept, is_kept.cumsum() - 1, STRAY), STRAY)[labels]
