"""The words that stand beside an entry."""

from collections.abc import Sequence
from datetime import date

from tlsdesk.domain.corpus.articles import HEADING_GAP, Article, ArticleHeader, Mention, Precision
from tlsdesk.domain.languages import format_day, language_name
from tlsdesk.domain.models import is_rough
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.support import DAY, Press, Reporting, Stance, Verdict
from tlsdesk.domain.timeline.timelines import Citation, Entry
from tlsdesk.domain.wording import counted, listed

_VERDICTS = {
    Verdict.SUPPORTED: "Supported",
    Verdict.POSSIBLY: "Possibly supported",
    Verdict.CONTRADICTED: "Contradicted",
    Verdict.NOT_FOUND: "No support found in the articles",
}


def short_date(when: EntryDate) -> str:
    """A range takes two lines."""
    if when.day == date.max:
        return "Undated"
    pattern = {Precision.DAY: "{0.day} {0:%b %Y}", Precision.MONTH: "{0:%b %Y}"}
    ends = (pattern.get(when.precision, "{0:%Y}").format(d) for d in (when.day, when.until) if d)
    return "≈ " * when.approximate + "\nto ".join(ends)


def provenance(entry: Entry, timeline_lang: str) -> str:
    """The language that the line came from, and whether a machine translated it."""
    if entry.written_by and not entry.translated_by:
        return f"Machine-written by {entry.written_by}"
    if entry.translated_by:
        kind = "Rough" if is_rough(entry.translated_by) else "Machine"
        note = f"{kind} translation from {language_name(entry.translated_from)}"
        return f"{note}; check it: it {entry.fault}" if entry.fault else note
    if entry.lang != timeline_lang:
        return f"{language_name(entry.lang)}, not translated"
    return language_name(entry.citations[0].lang) if entry.citations else ""


def stance_of(press: Press, reporting: Reporting) -> str:
    if press.stance == Stance.NO_ARTICLES:
        return "no articles from those days"
    if press.stance == Stance.SILENT:
        return f"silent in {counted(press.articles_then, 'article')}"
    if press.stance == Stance.UNKNOWN:
        return "not known"
    first = ", had it first" if len(reporting.first) == 1 else ", among the first"
    return counted(press.sources, "source") + first * (press.lang in reporting.first)


def summary_of(reporting: Reporting) -> str:
    def named(languages: Sequence[str]) -> str:
        return listed([language_name(lang) for lang in languages])

    reported, silent, unknown, absent = (named(reporting.languages(stance)) for stance in Stance)
    first = next((p.first_published for p in reporting.presses if p.lang in reporting.first), None)
    parts = (
        reported and f"{counted(reporting.sources, 'independent source')} in {reported}.",
        f"First in {named(reporting.first)}, on {format_day(first, 'en')}." if first else "",
        silent and f"Silent: {silent}.",
        unknown and f"Not known for {unknown}: a sentence comes close, or not all could be read.",
        absent and f"No articles from those days in {absent}.",
    )
    return " ".join(filter(None, parts))


def disagreement_of(reporting: Reporting) -> str:
    on_day = {version.about == DAY for version in reporting.versions}
    subjects = ["figures"] * (False in on_day) + ["days"] * (True in on_day)
    return f"{listed(subjects)} differ".capitalize() if subjects else ""


def verdict_of(reporting: Reporting) -> str:
    reason = f": the closest sentence {reporting.doubt}" if reporting.doubt else ""
    return _VERDICTS[reporting.verdict] + reason


def why_this_date(
    entry: Entry, cited: Citation, article: Article, mentions: Sequence[Mention]
) -> str:
    if cited.lost:
        return f"The article was corrected, and no longer says: {cited.quote}"
    if entry.drafted_day and entry.drafted_day != entry.day:
        return f"You moved it here from {format_day(entry.drafted_day, 'en')}."
    first, last = entry.day, entry.when.last_day
    naming = [m for m in mentions if m.story_day and first <= m.story_day <= last]
    for mention in naming:
        if cited.start <= mention.start < cited.end:
            return f"The sentence says {mention.explanation}."
    for mention in naming:
        if 0 <= cited.start - mention.end <= HEADING_GAP:
            return f"The sentence is headed {mention.explanation}."
    if naming:
        return f"The sentence does not name the day. Its article says {naming[0].explanation}."
    if article.published and first <= article.published <= last:
        return "The sentence names no day. Its article was published on this one."
    return "Neither the sentence nor its article names this day, as their dates are read now."


def source_of(article: ArticleHeader) -> str:
    published = short_date(EntryDate(article.published or date.max))
    return " · ".join(filter(None, [language_name(article.lang), published, article.outlet]))
