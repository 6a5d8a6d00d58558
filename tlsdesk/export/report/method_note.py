"""How a timeline was made: from how many articles, with which settings and models."""

from dataclasses import asdict, dataclass

from tlsdesk import __version__
from tlsdesk.domain.timeline.methods import GRAPH_RANKERS
from tlsdesk.domain.timeline.timelines import RunSettings, TimelineKind
from tlsdesk.export.report.content import Content
from tlsdesk.export.safe_text import inline, shortened

_LONGEST_FACT = 600
_TEXTS = {
    TimelineKind.DRAFT: "method_draft",
    TimelineKind.GROUND_TRUTH: "method_truth",
    TimelineKind.BRIEFING: "briefing_note",
}


@dataclass(frozen=True)
class MethodNote:
    text: str
    facts: list[tuple[str, str]]


def method_note(content: Content) -> MethodNote | None:
    """Ask for it after the lines, since it names the models that translated them."""
    if not content.report.options.method:
        return None
    words, timeline, background = content.words, content.report.timeline, content.report.background
    sizes, coverage = background.corpus()
    days = [day for counts in coverage.values() for day in counts]
    counts = (f"{words.language(lang)} {words.number(size)}" for lang, size in sizes.items())
    versions = dict.fromkeys(filter(None, [background.made_with(), __version__]))
    settings = timeline.settings
    facts = [
        (words["articles"], " · ".join(counts)),
        (words["published"], words.period(min(days), max(days)) if days else ""),
        (words["keywords"], ", ".join(settings.keywords) if settings else ""),
        (words["settings"], _settings(settings) if settings else ""),
        (words["translation"], " · ".join(background.translators(content.entries_set))),
        (words["software"], "tlsdesk " + " → ".join(versions)),
    ]
    text = [words[_TEXTS[timeline.kind]]]
    return MethodNote(
        " ".join(text + [words["method_counts"]] * bool(sizes and content.has_counts)),
        [(name, shortened(inline(value), _LONGEST_FACT)) for name, value in facts if value],
    )


def _settings(settings: RunSettings) -> str:
    """By the names of the options of `tlsdesk run`, which no language changes."""
    method = asdict(settings.method) if settings.method else {}
    if method.get("date_ranker") not in GRAPH_RANKERS:
        method = {k: v for k, v in method.items() if k not in ("edge_weight", "threshold")}
    given = {
        "target": settings.target,
        "about": settings.about,
        "sources": ",".join(settings.sources),
        "from": settings.start,
        "to": settings.end,
        "dates": settings.dates,
        "ratio": settings.ratio,
        "sentences": settings.sentences,
        **method,
    }
    shown = (f"{name.replace('_', '-')}={value}" for name, value in given.items() if value)
    return ", ".join(shown)
