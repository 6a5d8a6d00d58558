"""Brief a topic, a period of it, or chosen articles."""

from tlsdesk.domain.languages import language_name
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.briefings import Briefing, BriefingSettings
from tlsdesk.domain.timeline.timelines import Timeline, TimelineHeader, TimelineKind
from tlsdesk.store.articles import articles
from tlsdesk.store.file import journal
from tlsdesk.store.timelines import entries, timelines
from tlsdesk.workspace.timelines.drafts import Drafts


class Briefings(Drafts):
    def brief(
        self, settings: BriefingSettings, topic: str | None = None, *, progress: Progress = silent
    ) -> Briefing:
        from tlsdesk.export.safe_text import public
        from tlsdesk.timeline.write.briefing import brief
        from tlsdesk.timeline.write.writer import summarizer_named
        from tlsdesk.workspace.translation import translation_service

        briefed = self.topic(topic)
        runs = self._runs(briefed, progress)
        service = translation_service(self._project, settings.lang, "auto", progress, briefed.id)
        embed = runs.embedder(settings.summarizer, settings.encoder)
        candidates = runs.briefing_candidates(settings)
        progress("Summarizing", 0, 0)
        summarizer = summarizer_named(settings.summarizer)
        lines = brief(candidates, summarizer, embed, settings.words, service)
        cited = list(dict.fromkeys(entry.citations[0].article_id for entry in lines))
        headers = articles.headers(self._project, cited)
        sources = [public(headers[i]) for i in cited]
        return Briefing(service.target, lines, sources, service.notices, briefed.name)

    def keep_briefing(self, briefing: Briefing) -> Timeline:
        """Stores it as a timeline, whose entries can be edited and exported as any other's."""
        project, lang = self._project, briefing.lang
        with journal.edit(project, f"Brief in {language_name(lang)}", briefing.topic):
            topic_id = self.topic(briefing.topic).id
            kept = timelines.new_timeline(project, topic_id, kind=TimelineKind.BRIEFING, lang=lang)
            entries.add_entries(project, kept, briefing.entries)
        return self.timeline(kept)

    def briefings(self, topic: str | None = None) -> list[TimelineHeader]:
        """Those that were kept, the latest first."""
        topic_id, kinds = self._topic_id(topic), [TimelineKind.BRIEFING]
        return timelines.timeline_headers(self._project, topic_id=topic_id, kinds=kinds)
