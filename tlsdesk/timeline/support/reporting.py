"""Which languages report each entry's event, and what the articles say of its words."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from scipy.sparse.csgraph import connected_components

from tlsdesk.domain.corpus.evidence import Corpus
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.support import Account, Doubt, Press, Reporting, Stance, Verdict
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.engines.encoders.builtin import MAIN_LANGUAGES
from tlsdesk.text.likeness import mean_the_same
from tlsdesk.timeline.learning.weights import shipped
from tlsdesk.timeline.support.disagreement import disputed_day, disputed_tolls
from tlsdesk.timeline.support.matching import Found, Match, Matcher
from tlsdesk.timeline.support.verdicts import Judgement, judge, varied

_CITATIONS_FOLLOWED = 3
_RELATED_ARTICLE = 0.2
# In these two, the encoder misses a tenth or more of the counterparts of English sentences.
_WELL_READ = set(MAIN_LANGUAGES) - {"he", "hi"}


def reporting(
    corpus: Corpus,
    scope: Scope,
    entries: Sequence[Entry],
    languages: Sequence[str],
    progress: Progress,
    *,
    are_drafted: bool = False,
) -> list[Reporting]:
    """An entry's own days stand in for the scope's period."""
    matcher = Matcher(corpus, scope, shipped("support"))
    found = []
    for done, entry in enumerate(entries):
        progress("Comparing languages", done, len(entries))
        # A drafted line is its sentence, though it may be shortened or translated.
        is_quotation = are_drafted and not entry.edited
        found.append(_report_on(entry, matcher, languages, is_quotation=is_quotation))
    return found


def reporter(
    corpus: Corpus, languages: Sequence[str], progress: Progress
) -> Callable[[Entry], Reporting]:
    """As `reporting`, for a caller whose next entry depends on the last answer."""
    matcher = cache(lambda: Matcher(corpus, Scope(), shipped("support")))

    def report_on(entry: Entry) -> Reporting:
        progress("Comparing articles", 0, 0)
        return _report_on(entry, matcher(), languages, is_quotation=not entry.edited)

    return report_on


def _report_on(
    entry: Entry, matcher: Matcher, languages: Sequence[str], *, is_quotation: bool
) -> Reporting:
    days = entry.day, entry.when.last_day
    cited = [citation for citation in entry.citations if not citation.lost]
    # The event is what the entry cites, however it is worded.
    events = [matcher.find(c.quote, c.lang, days, cited) for c in cited[:_CITATIONS_FOLLOWED]]
    telling = [m for event in events for m in event.matches if m.statement.citation in cited]
    telling += [match for event in events for match in event.matches if match.retells]
    wordings = (text.split() for c in cited for text in (c.quote, entry.as_drafted(c.quote)))
    if telling and (is_quotation or entry.text.split() in wordings):
        judged = Judgement(Verdict.SUPPORTED, Doubt.NONE, varied(telling), is_reported=True)
    else:
        worded = matcher.find(entry.text, entry.lang, days, cited)
        judged = judge(worded)
        if not cited:
            events = [worded]
            telling = [match for match in worded.matches if match.retells and judged.is_reported]
    return Reporting(
        tuple(_press(lang, events, telling) for lang in languages),
        judged.verdict,
        tuple(match.statement.account for match in judged.evidence),
        judged.doubt,
        (*disputed_tolls(events[0], telling), *disputed_day(events[0])),
    )


def _press(lang: str, events: Sequence[Found], telling: Sequence[Match]) -> Press:
    by_article: dict[int, Match] = {}
    for match in telling:
        if match.statement.citation.lang == lang:
            by_article.setdefault(match.statement.article.id, match)
    reports = list(by_article.values())
    own = [m for event in events for m in event.matches if m.statement.citation.lang == lang]
    held = events[0].nearby.published.get(lang, [])
    if reports:
        stance = Stance.REPORTED
    elif any(match.comes_close for match in own):
        stance = Stance.UNKNOWN
    elif not held:
        stance = Stance.NO_ARTICLES
    else:
        stance = Stance.SILENT if all(_would_be_seen(lang, e) for e in events) else Stance.UNKNOWN
    own.sort(key=lambda match: -match.closeness)
    best = next((match.statement.citation for match in (*reports, *own)), None)
    return Press(lang, stance, _by_source(reports), best, len(held), min(held, default=None))


def _would_be_seen(lang: str, found: Found) -> bool:
    """If the language had reported it."""
    nearby, claim = found.nearby, found.claim
    is_understood = lang == claim.lang or {lang, claim.lang} <= _WELL_READ
    is_read = nearby.read[lang] == len(nearby.published[lang])
    is_related = nearby.nearest_article[lang] > _RELATED_ARTICLE
    return bool(claim.words) and is_understood and is_read and not is_related


def _by_source(reports: Sequence[Match]) -> tuple[tuple[Account, ...], ...]:
    """One outlet is one source, and so are articles that are copies or share the sentence."""
    if not reports:
        return ()
    articles = [report.statement.article for report in reports]
    groups = np.array([article.duplicate_group for article in articles])
    outlets = np.array([article.outlet.casefold() for article in articles])
    vectors = np.array([report.vector for report in reports])
    linked = (groups[:, None] == groups) | ((outlets[:, None] == outlets) & (outlets != ""))
    _, labels = connected_components(linked | mean_the_same(vectors, vectors), directed=False)
    sources: dict[int, list[Account]] = {}
    for label, report in zip(labels.tolist(), reports, strict=True):
        sources.setdefault(label, []).append(report.statement.account)
    return tuple(map(tuple, sources.values()))
