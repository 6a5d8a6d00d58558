"""The names that a timeline's entries hold."""

from collections.abc import Iterator, Sequence
from functools import cache

from tlsdesk.domain.timeline.timelines import Entry, Timeline, TimelineKind
from tlsdesk.store.file.project import Project
from tlsdesk.store.names import names
from tlsdesk.store.names.spellings import Bearer, bearers, key_of
from tlsdesk.text.words import words

_LONGEST_SPELLING = 8


def entry_names(project: Project, topic_id: int, timeline: Timeline) -> list[set[int]]:
    """The ids for each entry, by what it says: a name that was edited out of it is not there."""
    tokens = [words(entry.text) for entry in timeline.entries]
    key = cache(key_of)
    keys = [list(map(key, each)) for each in tokens]
    tried = (
        " ".join(keyed[start:end])
        for each, keyed in zip(tokens, keys, strict=True)
        for start, end in _stretches(each)
    )
    held = bearers(project, topic_id, tried)
    found = []
    for entry, each, keyed in zip(timeline.entries, tokens, keys, strict=True):
        cited = _cited(project, topic_id, entry)
        is_machines = timeline.kind == TimelineKind.DRAFT and not entry.edited
        # A translator may have spelled a name as no article does.
        translated = cited if is_machines and entry.translated_by else set()
        found.append(translated.union(_said(each, keyed, held, cited)))
    return found


def _stretches(tokens: Sequence[str]) -> Iterator[tuple[int, int]]:
    """From each start, the longest first. A name may open with a particle, as al-Assad does."""
    for start in range(len(tokens)):
        if shortest := next(
            (n for n, t in enumerate(tokens[start : start + 2], 1) if not t.islower()), 0
        ):
            for end in range(min(len(tokens), start + _LONGEST_SPELLING), start + shortest - 1, -1):
                yield start, end


def _said(
    tokens: Sequence[str], keys: Sequence[str], held: dict[str, list[Bearer]], cited: set[int]
) -> Iterator[int]:
    read = 0
    for start, end in _stretches(tokens):
        if start < read or not (named := held.get(" ".join(keys[start:end]))):
            continue
        is_in_capitals = "".join(tokens[start:end]).isupper()
        if named := [bearer for bearer in named if is_in_capitals or not bearer.is_acronym]:
            read = end
            # The source knows which of a family is meant.
            meant = next((bearer for bearer in named if bearer.name_id in cited), named[0])
            if not meant.hidden:
                yield meant.name_id


def _cited(project: Project, topic_id: int, entry: Entry) -> set[int]:
    return {
        mention.name_id
        for cited in entry.citations[:1]
        for mention in names.mentions_in(project, topic_id, cited.article_id)
        if cited.start <= mention.start < cited.end and not cited.lost
    }
