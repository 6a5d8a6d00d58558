"""Draft, translate and store a timeline."""

from collections.abc import Callable
from dataclasses import replace

from tlsdesk.dates.tagger import has_own_rules
from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.languages import language_code, language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.methods import TF_IDF, WORD_SUMMARIZERS, Method
from tlsdesk.domain.timeline.timelines import Entry, RunSettings, TimelineKind
from tlsdesk.domain.wording import counted, listed
from tlsdesk.engines.encoders import builtin
from tlsdesk.engines.encoders.embedder import Embedder
from tlsdesk.engines.encoders.registry import load_encoder
from tlsdesk.engines.translators.service import TranslationService
from tlsdesk.store.articles.corpus import StoredCorpus
from tlsdesk.store.caches import StoredEmbeddings
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import lessons, timelines
from tlsdesk.store.timelines.entries import load_entries, revised_entries
from tlsdesk.store.topics import topics
from tlsdesk.timeline.kept_edits import carried, to_keep
from tlsdesk.timeline.pipeline import Drafter
from tlsdesk.workspace.articles.annotations import retag
from tlsdesk.workspace.translation import translation_service


def embedder(
    project: Project, summarizer: str, encoder: str, progress: Progress
) -> Embedder | None:
    """None where the summarizer needs no encoder, or has the built-in one already."""
    if encoder == TF_IDF or (summarizer == "learned" and encoder == builtin.NAME):
        return None
    if summarizer in WORD_SUMMARIZERS and encoder == builtin.NAME:
        return None
    return Embedder(load_encoder(encoder), StoredEmbeddings(project), progress)


class TopicRuns:
    """Any number of drafts of one topic, none of them stored."""

    def __init__(
        self, project: Project, topic: Topic, progress: Progress, *, taught: bool = True
    ) -> None:
        """A run that is scored is not `taught`: its lesson may come from that ground truth."""
        retag(project, progress)
        self._project, self._topic, self._progress = project, topic, progress
        self.corpus = StoredCorpus(project, topic.id, progress)
        self.drafter = Drafter(
            self.corpus, lessons.current_lesson(project) if taught else {}, progress
        )

    def completed(self, settings: RunSettings) -> RunSettings:
        """With language codes, and the topic's own keywords and method where none is given."""
        return replace(
            settings,
            target=language_code(settings.target),
            sources=tuple(map(language_code, settings.sources)),
            keywords=tuple(settings.keywords) or topics.keywords_of(self._project, self._topic.id),
            method=settings.method or topics.method_of(self._project, self._topic.id),
        )

    def _parts(
        self, settings: RunSettings
    ) -> tuple[RunSettings, Method, Embedder | None, TranslationService]:
        project, progress = self._project, self._progress
        settings = self.completed(settings)
        method = settings.method
        assert method is not None
        service = translation_service(project, settings.target, settings.translator, progress)
        return (
            settings,
            method,
            embedder(project, method.summarizer, method.encoder, progress),
            service,
        )

    def check(self, settings: RunSettings) -> None:
        self.drafter.check(*self._parts(settings))

    def run(
        self, settings: RunSettings, before_translating: Callable[[int], None] | None = None
    ) -> tuple[list[Entry], list[str]]:
        """The entries, and notices for the analyst."""
        completed, method, embed, service = self._parts(settings)
        service.before_translating = before_translating
        entries, period = self.drafter.draft(completed, method, embed, service)
        notices = [*dict.fromkeys(service.notices), *_shortfalls(self._topic, completed, entries)]
        if period.left_out:
            notices.append(
                f"The period, {period.start} to {period.end}, leaves out "
                f"{counted(period.left_out, 'stray or off-topic date')}."
            )
        if unknown := [word for word in settings.keywords if not self.corpus.keyword_scores(word)]:
            notices.append(f"No article has the keyword {' or '.join(unknown)}.")
        return entries, notices


def draft(
    project: Project,
    topic: Topic,
    settings: RunSettings,
    progress: Progress,
    before_translating: Callable[[int], None] | None,
) -> int:
    runs = TopicRuns(project, topic, progress)
    entries, notices = runs.run(settings, before_translating)
    progress("Saving", 0, 0)
    settings = runs.completed(settings)
    with journal.edit(project, f"Draft in {language_name(settings.target)}", topic.name):
        kept = to_keep(revised_entries(project, topic.id, settings.target), settings)
        entries = carried(entries, kept, _previous_draft(project, topic, settings.target))
        return timelines.save_draft(project, topic.id, settings, entries, notices)


def _previous_draft(project: Project, topic: Topic, lang: str) -> tuple[Entry, ...]:
    for header in timelines.timeline_headers(project, topic_id=topic.id):
        if (header.kind, header.lang) == (TimelineKind.DRAFT, lang):
            return load_entries(project, header.id)
    return ()


def _shortfalls(topic: Topic, settings: RunSettings, entries: list[Entry]) -> list[str]:
    held, day_count = topic.articles_by_language, len({entry.day for entry in entries})
    absent = [language_name(lang) for lang in settings.sources if lang not in held]
    used = [lang for lang in held if not settings.sources or lang in settings.sources]
    basic = [language_name(lang) for lang in used if not has_own_rules(lang)]
    notices = []
    if doubtful := sum(bool(entry.fault) for entry in entries):
        notices.append(f"{counted(doubtful, 'translation')} flagged for checking.")
    if absent:
        notices.append(f"The topic has no articles in {listed(absent)}.")
    if basic:
        notices.append(f"Date tagging is basic for {listed(basic)}: only explicit dates are found.")
    if settings.dates and day_count < settings.dates:
        notices.append(f"The articles support only {counted(day_count, 'date')} in this period.")
    return notices
