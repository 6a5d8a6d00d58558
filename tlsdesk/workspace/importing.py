"""Import files into a project."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tlsdesk.collect.files import FileSet
from tlsdesk.collect.findings import Finding, FoundArticle, FoundGroundTruth, FoundKeywords, Skipped
from tlsdesk.collect.workers import MOST_WORKERS, analyse_batches, batched
from tlsdesk.domain.documents import Analysis, Document
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.imports import ImportReport, Problem
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.processes import Processes
from tlsdesk.domain.progress import Progress
from tlsdesk.store import indexing, timelines, topics
from tlsdesk.store.project import Project

_Batch = tuple[list[Finding], list[Document], float]
"""What was found, the documents among it that are new, and the share of all input read so far."""


def check_import(paths: Sequence[Path], topic: str | None, lang: str | None) -> None:
    """Raises for a request that is wrong as a whole, before any project is made for it."""
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
    if topic is not None and not topic.strip():
        raise InputError("A topic needs a name")
    if lang is not None:
        language_code(lang)


def import_paths(
    project: Project, paths: Sequence[Path], topic: str | None, lang: str | None, progress: Progress
) -> ImportReport:
    check_import(paths, topic, lang)
    progress("Looking for files", 0, 0)
    files = FileSet(paths, topic, lang and language_code(lang))
    importer = _Importer(project)
    percent = 0

    def report_progress() -> None:
        progress("Importing", percent, 100)

    def batches() -> Iterator[tuple[_Batch, list[Document]]]:
        for findings in batched(files.findings(), _size):
            report_progress()
            new = importer.new_documents(findings)
            yield (findings, new, files.share_read()), new

    with Processes(MOST_WORKERS, report_progress) as processes:
        for (findings, new, share_read), analyses in analyse_batches(batches(), processes):
            importer.save(findings, dict(zip(new, analyses, strict=True)))
            percent = int(100 * share_read)
            report_progress()
    return importer.finish()


def _size(finding: Finding) -> int:
    return len(finding.document.text) if isinstance(finding, FoundArticle) else 0


class _Importer:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._report = ImportReport()
        self._topic_ids: dict[str, int] = {}
        self._keywords: list[FoundKeywords] = []

    def new_documents(self, findings: Sequence[Finding]) -> list[Document]:
        documents = (found.document for found in findings if isinstance(found, FoundArticle))
        return [d for d in documents if indexing.find_article(self._project, d) is None]

    def save(self, findings: Sequence[Finding], analyses: dict[Document, Analysis]) -> None:
        report, inserted = self._report, []
        with self._project.transaction():
            for found in findings:
                match found:
                    case FoundArticle(topic, document):
                        article_id = indexing.find_article(self._project, document)
                        if article_id is None:
                            analysis = analyses[document]
                            article_id = indexing.insert_article(self._project, document, analysis)
                            inserted.append(article_id)
                        is_new = topics.add_to_topic(self._project, self._topic(topic), article_id)
                        report.added += is_new
                        report.duplicates += not is_new
                        report.undated += is_new and document.published is None
                    case FoundGroundTruth(topic, lang, entries):
                        report.ground_truths += timelines.save_ground_truth(
                            self._project, self._topic(topic), lang, entries
                        )
                    case FoundKeywords():
                        self._keywords.append(found)
                    case Skipped(problem):
                        report.skipped.append(problem)
                    case Problem():
                        report.failed.append(found)
            indexing.mark_furniture(self._project, inserted)

    def _topic(self, name: str) -> int:
        if name not in self._topic_ids:
            self._topic_ids[name] = topics.ensure_topic(self._project, name)
        return self._topic_ids[name]

    def finish(self) -> ImportReport:
        with self._project.transaction():
            # Last, and only for topics that exist: a list of keywords alone makes no topic.
            for found in self._keywords:
                if topic_id := topics.find_topic(self._project, found.topic):
                    topics.add_keywords(self._project, topic_id, found.lang, found.phrases)
        names = {topic.id: topic.name for topic in topics.all_topics(self._project)}
        self._report.topics = [names[i] for i in dict.fromkeys(self._topic_ids.values())]
        return self._report
