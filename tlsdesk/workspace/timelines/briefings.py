"""Brief a topic, a period of it, or chosen articles."""

from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.briefings import Briefing, BriefingSettings
from tlsdesk.store.articles import articles
from tlsdesk.workspace.timelines.drafts import Drafts


class Briefings(Drafts):
    def brief(
        self, settings: BriefingSettings, topic: str | None = None, *, progress: Progress = silent
    ) -> Briefing:
        from tlsdesk.export.safe_text import public
        from tlsdesk.timeline.write.briefing import brief
        from tlsdesk.timeline.write.writer import summarizer_named
        from tlsdesk.workspace.translation import translation_service

        runs = self._runs(self.topic(topic), progress)
        service = translation_service(self._project, settings.lang, "auto", progress)
        embed = runs.embedder(settings.summarizer, settings.encoder)
        candidates = runs.briefing_candidates(settings)
        progress("Summarizing", 0, 0)
        summarizer = summarizer_named(settings.summarizer)
        entries = brief(candidates, summarizer, embed, settings.words, service)
        cited = list(dict.fromkeys(entry.citations[0].article_id for entry in entries))
        headers = articles.headers(self._project, cited)
        sources = [public(headers[i]) for i in cited]
        return Briefing(service.target, entries, sources, service.notices)
