"""The draft, up to translation."""

from collections.abc import Callable
from datetime import date
from functools import cache
from itertools import islice

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.evidence import Corpus
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timelines import Citation, Entry, RunSettings
from tlsdesk.engines.encoders.embedder import Embedder
from tlsdesk.timeline.candidates import Candidate, CandidateFinder
from tlsdesk.timeline.date_graph import reference_graph
from tlsdesk.timeline.date_rankers.pagerank import rank_days
from tlsdesk.timeline.period import choose_length, choose_period
from tlsdesk.timeline.selection import choose_sentences
from tlsdesk.timeline.sources import gather_sources

_TRANSLATED_WORTH = 0.8
_UNREADABLE_WORTH = 0.01
# A day is passed over when all that it has to say has been said, so some are held in reserve.
_RESERVE = 1.3


def draft_entries(
    corpus: Corpus,
    settings: RunSettings,
    embed: Embedder,
    can_translate: Callable[[str], bool],
    progress: Progress,
) -> list[Entry]:
    """In date order, each still in its article's language."""
    progress("Reading the corpus", 0, 0)
    sources = gather_sources(corpus, settings)
    start, end = choose_period(sources, settings)
    length = settings.dates or choose_length(sources, start, end)

    progress("Ranking dates", 0, 0)
    ranks = rank_days(reference_graph(sources))
    ranked = sorted((day for day in ranks if start <= day <= end), key=lambda d: (-ranks[d], d))

    finder = CandidateFinder(corpus, sources)
    wanted = round(length * _RESERVE) + 3
    days: list[list[Candidate]] = []
    for candidates in islice(filter(None, map(finder.for_day, ranked)), wanted):
        days.append(candidates)
        progress("Gathering sentences", len(days), wanted)

    @cache
    def language_worth(lang: str) -> float:
        if lang == settings.target:
            return 1.0
        return _TRANSLATED_WORTH if can_translate(lang) else _UNREADABLE_WORTH

    choices = choose_sentences(days, settings.sentences, sources.keywords, embed, language_worth)
    entries: list[Entry] = []
    for done, chosen in enumerate(islice(filter(None, choices), length), 1):
        entries += map(_entry, chosen)
        progress("Choosing sentences", done, length)
    if not entries:
        raise InputError(f"The articles say nothing of {_period(start, end)}")
    return sorted(entries, key=lambda entry: entry.day)


def _entry(candidate: Candidate) -> Entry:
    passage, lang = candidate.passage, candidate.article.lang
    end = passage.start + len(passage.text)
    citation = Citation(passage.article_id, passage.start, end, passage.text, lang)
    return Entry(candidate.day, " ".join(passage.text.split()), lang, (citation,))


def _period(start: date, end: date) -> str:
    if end == date.max:
        return f"any day from {start} on"
    return f"any day up to {end}" if start == date.min else f"any day from {start} to {end}"
