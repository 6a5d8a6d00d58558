"""Run methods on a topic. It loads the heavy libraries, so it is imported only when needed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tlsdesk.dates.tagger import has_own_rules
from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.briefings import BriefingSettings
from tlsdesk.domain.timeline.methods import SUMMARIZERS, TF_IDF
from tlsdesk.domain.timeline.scopes import Scope
from tlsdesk.domain.timeline.timelines import FOUND_AS, Entry, RunSettings, Timeline
from tlsdesk.domain.wording import counted, listed
from tlsdesk.engines.encoders import builtin
from tlsdesk.engines.encoders.embedder import Embedder
from tlsdesk.engines.encoders.registry import load_encoder
from tlsdesk.store.caches import StoredEmbeddings
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import lessons
from tlsdesk.store.topics import topics
from tlsdesk.timeline.candidates import Candidate, Candidates
from tlsdesk.timeline.period import Period
from tlsdesk.timeline.pipeline import Drafter
from tlsdesk.timeline.scope import gather_sources
from tlsdesk.timeline.stages import Plan
from tlsdesk.timeline.write.briefing import briefing_candidates
from tlsdesk.workspace.articles.annotations import retag
from tlsdesk.workspace.names.corpus import NamedCorpus
from tlsdesk.workspace.timelines.focus import FocusedCorpus
from tlsdesk.workspace.timelines.sources import kept_sources
from tlsdesk.workspace.translation import translation_service


class TopicRuns(Drafter):
    """Any number of drafts of one topic, none of them stored."""

    def __init__(
        self,
        project: Project,
        topic: Topic,
        progress: Progress,
        *,
        taught: bool = True,
        focus: RunSettings | None = None,
        corpus: NamedCorpus | None = None,
    ) -> None:
        """A run that is scored is not `taught`: its lesson may come from that ground truth."""
        retag(project, progress)
        lesson = lessons.current_lesson(project) if taught else {}
        self._named = (
            FocusedCorpus(project, topic, focus, progress)
            if focus and focus.about
            else corpus or NamedCorpus(project, topic, progress)
        )
        is_whole = type(self._named) is NamedCorpus
        gather = partial(kept_sources, project, topic) if is_whole else gather_sources
        super().__init__(self._named, partial(gather, self._named), lesson, progress)
        self._project, self._topic = project, topic
        self.keywords = topics.keywords_of(project, topic.id)

    def plan(self, given: RunSettings) -> Plan:
        """With language codes, and the topic's own keywords and method where none is given."""
        method = given.method or topics.method_of(self._project, self._topic.id)
        target, sources = language_code(given.target), tuple(map(language_code, given.sources))
        self._named.given.update(given.keywords)
        scope = Scope(sources, tuple(given.keywords) or self.keywords, given.start, given.end)
        settings = replace(
            given, target=target, sources=sources, keywords=scope.keywords, method=method
        )
        service = translation_service(
            self._project, target, given.translator, self._progress, self._topic.id
        )
        return Plan(
            settings, method, scope, self.embedder(method.summarizer, method.encoder), service
        )

    def embedder(self, summarizer: str, encoder: str) -> Embedder | None:
        takes_vectors = SUMMARIZERS[summarizer].takes == "vectors"
        if encoder == TF_IDF or (encoder == builtin.NAME and not takes_vectors):
            return None
        return Embedder(load_encoder(encoder), StoredEmbeddings(self._project), self._progress)

    def shortened(self, chosen: Sequence[Candidate]) -> list[Candidate]:
        """A line stays whole if the cut would take what was asked about."""
        lines = super().shortened(chosen)
        if not isinstance(focus := self._named, FocusedCorpus):
            return lines
        pairs = zip(lines, chosen, strict=True)
        return [line if focus.is_named_in(line.text) else whole for line, whole in pairs]

    def candidates_of(self, timeline: Timeline) -> Candidates:
        """Those that it was drafted from, or all the topic's."""
        settings = timeline.settings or RunSettings(timeline.lang)
        self._named.given.update(settings.keywords)
        return self.candidates(
            Scope(tuple(settings.sources), tuple(settings.keywords) or self.keywords)
        )

    def briefing_candidates(self, settings: BriefingSettings) -> list[Candidate]:
        chosen = None if settings.article_ids is None else frozenset(settings.article_ids)
        scope = Scope((), self.keywords, settings.start, settings.end, chosen)
        return briefing_candidates(
            self.candidates(scope).sources, scope, language_code(settings.lang)
        )

    def notices(self, plan: Plan, entries: list[Entry], period: Period) -> list[str]:
        """What the analyst should know of a draft."""
        settings, held = plan.settings, self._topic.articles_by_language
        day_count = len({entry.day for entry in entries})
        absent = [language_name(lang) for lang in settings.sources if lang not in held]
        used = [lang for lang in held if not settings.sources or lang in settings.sources]
        basic = [language_name(lang) for lang in used if not has_own_rules(lang)]
        notices = [*dict.fromkeys(plan.service.notices)]
        if doubtful := sum(bool(entry.fault) for entry in entries):
            notices.append(f"{counted(doubtful, 'translation')} flagged for checking.")
        if isinstance(self._named, FocusedCorpus) and self._named.taken_as not in (
            [],
            [settings.about],
        ):
            notices.append(f"“{settings.about}{FOUND_AS}{listed(self._named.taken_as)}.")
        if absent:
            notices.append(f"The topic has no articles in {listed(absent)}.")
        if basic:
            notices.append(
                f"Date tagging is basic for {listed(basic)}: only explicit dates are found."
            )
        if settings.dates and day_count < settings.dates:
            notices.append(
                f"The articles support only {counted(day_count, 'date')} in this period."
            )
        if period.left_out:
            notices.append(
                f"The period, {period.start} to {period.end}, leaves out "
                f"{counted(period.left_out, 'stray or off-topic date')}."
            )
        return notices
