"""Write articles to files."""

from collections.abc import Iterator

from tlsdesk.domain.corpus.articles import Article, Topic
from tlsdesk.domain.errors import ExportError
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.timeline.exports import FORMATS
from tlsdesk.domain.timeline.timelines import Status, Timeline, TimelineKind
from tlsdesk.store.articles import articles
from tlsdesk.store.timelines import timelines
from tlsdesk.store.topics import keywords
from tlsdesk.system.files import whole_file, whole_folder
from tlsdesk.workspace.exports.exports import Exporting
from tlsdesk.workspace.project.topics import AnyPath


class ArticleExports(Exporting):
    def export_corpus(
        self, path: AnyPath, topic: str | None = None, *, progress: Progress = silent
    ) -> int:
        """One topic or all, to a `.jsonl` file or a new folder. Gives the number of articles."""
        from tlsdesk.export.corpus import CorpusFolder, json_line

        project, held = self._project, self.topics() if topic is None else [self.topic(topic)]
        path = self.check_target(path)
        ids = [
            (each.name, article_id)
            for each in held
            for article_id in sorted(
                set().union(*keywords.articles_by_language(project, each.id).values())
            )
        ]
        if not ids:
            raise ExportError("There are no articles to export")

        def each_article() -> Iterator[tuple[Article, str]]:
            for done, (name, article_id) in enumerate(ids):
                if done % 100 == 0:
                    progress("Exporting", done, len(ids))
                yield articles.article(project, article_id), name

        if path.suffix.casefold() in (".jsonl", ".ndjson"):
            with whole_file(path) as file:
                file.writelines(json_line(*each) for each in each_article())
            return len(ids)
        if path.name.casefold().endswith((".gz", ".zip", *(f.suffix for f in FORMATS.values()))):
            raise ExportError(f"{path}: a corpus is written to a .jsonl file, or to a folder")
        with whole_folder(path) as root:
            folder = CorpusFolder(root)
            for article, name in each_article():
                folder.add_article(article, name)
            for truth in (truth for each in held for truth in self._latest_ground_truths(each)):
                folder.add_ground_truth(truth)
            folder.add_keywords({t.name: keywords.read_keywords(project, t.id) for t in held})
        return len(ids)

    def _latest_ground_truths(self, topic: Topic) -> list[Timeline]:
        latest: dict[str, Timeline] = {}
        for header in timelines.timeline_headers(self._project, topic_id=topic.id):
            if header.kind == TimelineKind.GROUND_TRUTH and header.lang not in latest:
                truth = timelines.load_timeline(self._project, header.id)
                if any(entry.status != Status.REJECTED for entry in truth.entries):
                    latest[header.lang] = self._report(truth).timeline
        return list(latest.values())

    def export_timeml(self, article_id: int, path: AnyPath) -> None:
        from tlsdesk.dates.timeml import to_timeml

        article = articles.article(self._project, article_id)
        with whole_file(self.check_target(path)) as file:
            file.write(to_timeml(article, articles.mentions(self._project, article_id)))
