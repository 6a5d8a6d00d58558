"""Gather what a report shows around its timeline, each part only when a format asks for it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from tlsdesk.domain.corpus.articles import ArticleHeader, Topic
from tlsdesk.domain.drawings import Place
from tlsdesk.domain.errors import ExportError, InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.briefings import BriefingSettings
from tlsdesk.domain.timeline.cuts import cuts_of
from tlsdesk.domain.timeline.exports import ReportOptions
from tlsdesk.domain.timeline.periods import bounds_of
from tlsdesk.domain.timeline.support import Press, Reporting
from tlsdesk.domain.timeline.timelines import Citation, Entry, Status, Timeline
from tlsdesk.export.report.omissions import GAP, Omissions, is_repeated_in
from tlsdesk.export.report.report import Corpus, WithheldCitation
from tlsdesk.export.safe_text import public
from tlsdesk.store.articles import articles
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import provenance
from tlsdesk.store.timelines.entries import load_entries
from tlsdesk.store.topics import topics
from tlsdesk.store.topics.keywords import articles_by_language
from tlsdesk.workspace.names.places import timeline_places
from tlsdesk.workspace.names.terms import spelled
from tlsdesk.workspace.timelines.support import reporting_on
from tlsdesk.workspace.timelines.verdicts import judged_entries

if TYPE_CHECKING:
    from tlsdesk.engines.translators.service import TranslationService

Part = TypeVar("Part")

_BRIEFING_WORDS = 150


class StoredBackground:
    def __init__(
        self,
        project: Project,
        timeline: Timeline,
        options: ReportOptions,
        progress: Progress,
        kept: dict[Any, Any],
    ) -> None:
        """`kept` holds the slow parts, and may be handed to the next export of the same entries."""
        self._project, self._timeline, self._progress = project, timeline, progress
        shown = [replace(entry, note="") for entry in timeline.entries]
        self._kept = kept.setdefault((timeline.id, tuple(shown), options.edited_out), {})
        self._options = options
        stored = load_entries(project, timeline.id)
        vetoes = [e for e in stored if e.in_conflict and e.status == Status.REJECTED]
        judged, vetoed = [*judged_entries(project, timeline), *vetoes], {e.uid for e in vetoes}
        if options.edited_out:
            shown, judged = ([replace(e, edited=False) for e in each] for each in (shown, judged))
        whole = [e for e in stored if e.status != Status.REJECTED and e.uid not in vetoed]
        self._standing, self._judged = [*whole, *timeline.entries], judged
        quotes = {e.as_drafted(c.quote) for e in (*shown, *judged) if e.edited for c in e.citations}
        self._omitted = Omissions(shown, whole, judged, provenance.translations(project, quotes))

    def timeline(self) -> Timeline:
        """Without the quotes, keywords and names that would bring back what was edited out."""

        def cited(citation: Citation) -> Citation:
            if self._omitted.allows_quote(citation.quote):
                return citation
            return WithheldCitation.of(citation)

        def without_withheld(entry: Entry) -> Entry:
            citations = tuple(map(cited, entry.citations))
            shortened = cuts_of(entry.shortened, [each.quote for each in citations])
            return replace(entry, citations=citations, shortened=shortened)

        timeline, settings = self._timeline, self._timeline.settings
        entries = map(without_withheld, timeline.entries)
        if settings:
            keywords = tuple(k for k in settings.keywords if self._omitted.masked(k) == k)
            about = self._omitted.masked(settings.about)
            settings = replace(settings, keywords=keywords, about=about)
        name = self._omitted.masked(timeline.name)
        return replace(timeline, entries=tuple(entries), settings=settings, name=name)

    def summary(self, text: str) -> str:
        """It may be older than a rejection or an edit. Whole words are never dropped in silence."""
        if not text:
            return ""
        standing = [e.text for e in self._standing if e.status != Status.REJECTED]
        for entry in self._judged if not self._options.rejected else ():
            is_back = entry.status == Status.REJECTED and is_repeated_in(entry.text, text)
            if is_back and not any(is_repeated_in(entry.text, other) for other in standing):
                raise ExportError(
                    f"The summary repeats the rejected entry of {entry.when.spelled('en')}; "
                    "edit the summary, or leave it out"
                )
        for paragraph in text.splitlines():
            if back := self._omitted.brought_back(paragraph):
                raise ExportError(
                    f"The summary repeats an entry with what you edited out ({', '.join(back)}); "
                    "edit the summary, or leave it out"
                )
        return self._omitted.masked(text)

    def _once(self, name: str, find: Callable[[], Part]) -> Part:
        if name not in self._kept:
            self._kept[name] = find()
        return cast("Part", self._kept[name])

    @cached_property
    def _topic(self) -> Topic | None:
        """None if it holds no articles."""
        held = topics.all_topics(self._project)
        return next((t for t in held if t.name == self._timeline.topic and t.article_count), None)

    @cached_property
    def _service(self) -> "TranslationService":
        from tlsdesk.workspace.translation import translation_service

        settings = self._timeline.settings
        # A language model that was asked for a draft was not asked for its report.
        translator = settings.translator if settings and settings.translator != "model" else "auto"
        return translation_service(self._project, self._timeline.lang, translator, self._progress)

    def articles(self, ids: Sequence[int]) -> Mapping[int, ArticleHeader]:
        found = articles.headers(self._project, ids)
        if len(found) < len(set(ids)):
            raise InputError("The timeline cites an article that this project does not hold")
        return {i: self._omitted.header(public(article)) for i, article in found.items()}

    def corpus(self) -> Corpus:
        if (topic := self._topic) is None:
            return Corpus({}, {})
        coverage = self._once("coverage", lambda: articles.coverage(self._project, topic.id))
        used = articles_by_language(self._project, topic.id)
        sizes = Counter(
            {lang: len(used[lang]) for lang in topic.articles_by_language if lang in used}
        )
        return Corpus(dict(sizes.most_common()), coverage)

    def briefing(self) -> Sequence[Entry]:
        return self._once("briefing", self._briefing)

    def _briefing(self) -> list[Entry]:
        from tlsdesk.timeline.write.briefing import brief
        from tlsdesk.timeline.write.coverage import coverage
        from tlsdesk.workspace.timelines.runs import TopicRuns

        if self._topic is None:
            return []
        timeline = self._timeline
        self._progress("Summarizing", 0, 0)
        start, end = bounds_of(timeline)
        settings = BriefingSettings(
            timeline.lang,
            start=start,
            end=end,
            article_ids=self._drawn_on(self._topic),
        )
        service = self._service
        try:
            found = TopicRuns(self._project, self._topic, self._progress).briefing_candidates(
                settings
            )
            found = [candidate for candidate in found if self._omitted.allows(candidate.text)]
            lines = brief(found, coverage, None, _BRIEFING_WORDS, service) if found else []
        except InputError:  # The period has no articles, or they hold no sentences.
            return []
        return [line for line in lines if self._omitted.allows(line.text)]

    def _drawn_on(self, topic: Topic) -> list[int] | None:
        """Where the draft was limited to some languages, so is its briefing."""
        settings = self._timeline.settings
        if settings is None or not settings.sources:
            return None
        held = articles_by_language(self._project, topic.id)
        return [i for lang in settings.sources for i in held.get(lang, ())]

    def places(self) -> Sequence[Place]:
        return self._once("places", self._places)

    def _places(self) -> list[Place]:
        from tlsdesk.workspace.names.updates import update

        if (topic := self._topic) is None:
            return []
        project, lang = self._project, self._timeline.lang
        update(project, topic.id, self._progress)
        found = timeline_places(project, topic.id, self._timeline)
        places = (place._replace(label=spelled(project, place.name, lang)) for place in found)
        return [place for place in places if self._omitted.masked(place.label) == place.label]

    def reporting(self) -> Mapping[int, Reporting]:
        if (topic := self._topic) is None:
            return {}
        timeline = self._timeline
        found = self._once(
            "reporting", lambda: reporting_on(self._project, topic, timeline, self._progress)
        )
        return {entry.id: self._shown(entry, found[entry.id]) for entry in timeline.entries}

    def _shown(self, entry: Entry, found: Reporting) -> Reporting:
        """The counts, and only the sentences and figures that bring back nothing left out."""

        def allows(citation: Citation) -> bool:
            if any(citation.quote == cited.quote for cited in entry.citations):
                return self._omitted.allows_quote(citation.quote)
            return self._omitted.allows(citation.quote) and not self._omitted.hides_words_of(entry)

        def shown(press: Press) -> Press:
            best = press.best if press.best and press.sources and allows(press.best) else None
            return replace(press, best=best, accounts=((),) * press.sources)

        # An analyst who changed the words or the day may have taken that very figure out.
        is_as_drafted = not (entry.edited or entry.is_redated)
        is_shown = is_as_drafted and all(allows(v.account.citation) for v in found.versions)
        # Marking it disputed and asking for the figures settles that. No sentence is printed.
        is_shown |= self._options.figures and entry.status == Status.DISPUTED
        return Reporting(tuple(map(shown, found.presses)), versions=found.versions * is_shown)

    def translated(self, quotes: Sequence[Citation]) -> Mapping[Citation, Entry]:
        originals = [(" ".join(citation.quote.split()), citation.lang) for citation in quotes]
        lines = {}
        for citation, new in zip(quotes, self._service.translate(originals), strict=True):
            line = Entry(date.min, citation.quote, citation.lang, (citation,))
            if new and not self._omitted.allows(new.text):
                continue
            if new:
                line = replace(line, text=new.text, lang=self._timeline.lang, fault=new.fault)
                line = replace(line, translated_by=new.route, translated_from=citation.lang)
            lines[citation] = line
        return lines

    def headlines(self, articles: Sequence[ArticleHeader]) -> Mapping[int, Entry]:
        from tlsdesk.workspace.translation import translated_headlines

        omitted, known = self._omitted, self._once("headlines", dict[ArticleHeader, Entry | None])
        new = [article for article in articles if article not in known]
        found = translated_headlines(self._service, [a for a in new if GAP not in a.title])
        known |= {article: found.get(article.id) for article in new}
        return {
            article.id: line
            for article in articles
            if (line := known[article]) and not line.fault and omitted.allows(line.text)
            if omitted.header(replace(article, title=line.text)).title == line.text
        }

    def originals(self) -> Mapping[str, str]:
        texts = [entry.text for entry in self._timeline.entries if entry.translated_by]
        known = provenance.translated_from(self._project, texts)
        return {t: k.original for t, k in known.items() if self._omitted.allows_quote(k.original)}

    def made_with(self) -> str:
        return provenance.made_with(self._project, self._timeline.id)

    def translators(self, entries: Sequence[Entry]) -> Sequence[str]:
        translated = [entry for entry in entries if entry.translated_by]
        if not translated:
            return []
        known = provenance.translated_from(self._project, [e.text for e in translated])
        versions = {e.translated_by: known[e.text].route for e in translated if e.text in known}
        used = (versions.get(entry.translated_by, entry.translated_by) for entry in translated)
        return sorted({model for route in used for model in route.split(" | ")})
