"""Gather what a report shows around its timeline, each part only when a format asks for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from tlsdesk.domain.corpus.articles import ArticleHeader, Topic
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.briefings import BriefingSettings
from tlsdesk.domain.timeline.periods import bounds_of
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.support import Press, Reporting
from tlsdesk.domain.timeline.timelines import Citation, Entry, Timeline
from tlsdesk.export.report.report import Corpus
from tlsdesk.export.safe_text import without_local_outlet
from tlsdesk.store.articles import articles
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import provenance
from tlsdesk.store.topics import topics
from tlsdesk.store.topics.keywords import articles_by_language
from tlsdesk.text.folding import fold
from tlsdesk.text.words import words

if TYPE_CHECKING:
    from tlsdesk.engines.translators.service import TranslationService

Part = TypeVar("Part")

_BRIEFING_WORDS = 150
_SAME_SENTENCE = 0.8
"""The share of the shorter one's words that two copies of a sentence have in common."""


class StoredBackground:
    def __init__(
        self, project: Project, timeline: Timeline, progress: Progress, kept: dict[Any, Any]
    ) -> None:
        """`kept` holds the slow parts, and may be handed to the next export of the same entries."""
        self._project, self._timeline, self._progress = project, timeline, progress
        self._kept = kept.setdefault((timeline.id, timeline.entries), {})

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
        translator = settings.translator if settings else "auto"
        return translation_service(self._project, self._timeline.lang, translator, self._progress)

    @cached_property
    def _rejected(self) -> list[set[str]]:
        """From the project, since an extract of a timeline has lost its rejected entries."""
        texts = provenance.rejected_texts(self._project, self._timeline.id)
        return [found for text in texts if (found := set(words(fold(text))))]

    def _was_rejected(self, text: str) -> bool:
        own = set(words(fold(text))) if self._rejected else set()
        return any(
            len(own & other) >= _SAME_SENTENCE * min(len(own), len(other))
            for other in self._rejected
        )

    def articles(self, ids: Sequence[int]) -> Mapping[int, ArticleHeader]:
        found = articles.headers(self._project, ids)
        if len(found) < len(set(ids)):
            raise InputError("The timeline cites an article that this project does not hold")
        return {article_id: without_local_outlet(found[article_id]) for article_id in found}

    def corpus(self) -> Corpus:
        if (topic := self._topic) is None:
            return Corpus({}, {})
        coverage = self._once("coverage", lambda: articles.coverage(self._project, topic.id))
        return Corpus(topic.articles_by_language, coverage)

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
            found = [candidate for candidate in found if not self._was_rejected(candidate.text)]
            lines = brief(found, coverage, None, _BRIEFING_WORDS, service) if found else []
        except InputError:  # The period has no articles, or they hold no sentences.
            return []
        return [line for line in lines if not self._was_rejected(line.text)]

    def _drawn_on(self, topic: Topic) -> list[int] | None:
        """Where the draft was limited to some languages, so is its briefing."""
        settings = self._timeline.settings
        if settings is None or not settings.sources:
            return None
        held = articles_by_language(self._project, topic.id)
        return [i for lang in settings.sources for i in held.get(lang, ())]

    def reporting(self) -> Mapping[int, Reporting]:
        return self._once("reporting", self._reporting)

    def _reporting(self) -> dict[int, Reporting]:
        from tlsdesk.timeline.support import reporting

        def shown(press: Press) -> Press:
            is_shown = press.sources and press.best and not self._was_rejected(press.best.quote)
            return press if is_shown else replace(press, best=None)

        if (topic := self._topic) is None:
            return {}
        corpus, languages = StoredCorpus(self._project, topic.id), list(topic.articles_by_language)
        found = reporting(corpus, Scope(), self._timeline.entries, languages, self._progress)
        return {i: Reporting(tuple(map(shown, each.presses))) for i, each in found.items()}

    def translated(self, quotes: Sequence[Citation]) -> Mapping[Citation, Entry]:
        originals = [(" ".join(citation.quote.split()), citation.lang) for citation in quotes]
        lines = {}
        for citation, new in zip(quotes, self._service.translate(originals), strict=True):
            line = Entry(date.min, citation.quote, citation.lang, (citation,))
            if new:
                line = replace(line, text=new.text, lang=self._timeline.lang, fault=new.fault)
                line = replace(line, translated_by=new.route, translated_from=citation.lang)
            lines[citation] = line
        return lines

    def originals(self) -> Mapping[str, str]:
        texts = [entry.text for entry in self._timeline.entries if entry.translated_by]
        known = provenance.translated_from(self._project, texts)
        return {text: found.original for text, found in known.items()}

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
