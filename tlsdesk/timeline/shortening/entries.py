"""From chosen sentences to shortened entries."""

from collections.abc import Sequence
from dataclasses import replace

from tlsdesk.domain.corpus.evidence import Corpus
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.timeline.candidates import Candidate
from tlsdesk.timeline.shortening.lines import short_line
from tlsdesk.timeline.shortening.names import with_names


def shortened(corpus: Corpus, chosen: Sequence[Candidate]) -> list[Candidate]:
    """They are untranslated, and in the order in which they will be read."""
    return list(with_names(corpus, [replace(c, text=short_line(c)) for c in chosen]))


def entry_of(short: Candidate, translated: Candidate | None = None) -> Entry:
    entry = (translated or short).as_entry()
    is_whole = short.translation or short.text.split() == short.passage.text.split()
    return entry if is_whole else replace(entry, shortened=short.text)
