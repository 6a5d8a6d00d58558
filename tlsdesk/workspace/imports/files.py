"""Import files into a project."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tlsdesk.analysis.batches import MOST_WORKERS, analyse_batches, batched
from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.corpus.imports import FIELDS, Choices, DayOrderQuestion, ImportReport, Problem
from tlsdesk.domain.errors import InputError, ProjectError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.wording import listed
from tlsdesk.ingest.files.paths import printable
from tlsdesk.ingest.files.walk import FileSet
from tlsdesk.ingest.files.workers import read_slow_files
from tlsdesk.ingest.findings import Finding, FoundArticle, FoundGroundTruth, FoundKeywords, Skipped
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import timelines
from tlsdesk.store.topics import topics
from tlsdesk.system.processes import Processes
from tlsdesk.workspace.imports.documents import count_saved, save_documents, unknown_documents

_Batch = tuple[list[Finding], list[Document], float]
"""What was found, the documents among it that are new, and the share of all input read so far."""
_NAMED_IN_HISTORY = 3


def check_import(paths: Sequence[Path], choices: Choices) -> None:
    """Raises for a request that is wrong as a whole, before any project is made for it."""
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
    if choices.topic is not None and not choices.topic.strip():
        raise InputError("A topic needs a name")
    if choices.lang is not None:
        language_code(choices.lang)
    if unknown := [field for field in choices.columns if field not in FIELDS]:
        raise InputError(f"'{unknown[0]}' is not a field; choose from {', '.join(FIELDS)}")


def is_project(path: Path) -> bool:
    return path.suffix.casefold() == ".tlsdesk" and path.is_file()


def import_paths(
    project: Project, paths: Sequence[Path], choices: Choices, progress: Progress
) -> ImportReport:
    check_import(paths, choices)
    choices = replace(choices, lang=choices.lang and language_code(choices.lang))
    report = ImportReport()
    ending = ", stopped before the end"
    try:
        for path in filter(is_project, paths):
            from tlsdesk.workspace.merging import merge_project

            try:
                merge_project(project, path, choices.topic, report, progress)
            except InputError as error:
                report.failed.append(Problem(printable(path.name), str(error)))
        _import_files(project, [p for p in paths if not is_project(p)], choices, report, progress)
        ending = ""
    except ProjectError:
        report = ImportReport()  # Nothing can be written, not even a note.
        raise
    finally:
        if report.changed_anything:
            _note(project, paths, f"{report}{ending}", report.conflicts)
    return report


def _note(project: Project, paths: Sequence[Path], outcome: str, conflicts: list[Problem]) -> None:
    names = [printable(path.absolute().name) for path in paths]
    if len(names) > _NAMED_IN_HISTORY:
        names[_NAMED_IN_HISTORY - 1 :] = [f"{len(names) - _NAMED_IN_HISTORY + 1:,} more"]
    with project.transaction():
        journal.note(project, "Import", f"{listed(names)}: {outcome}")
        for conflict in conflicts:
            journal.note(project, "Merge conflict", str(conflict))


def _import_files(
    project: Project, paths: list[Path], choices: Choices, report: ImportReport, progress: Progress
) -> None:
    progress("Looking for files", 0, 0)
    files = FileSet(paths, choices)
    importer = _Importer(project, report)
    percent = 0

    def report_progress() -> None:
        progress("Importing", percent, 100)

    def batches(all_findings: Iterator[Finding]) -> Iterator[tuple[_Batch, list[Document]]]:
        for findings in batched(all_findings, _size):
            report_progress()
            documents = [
                f.document for f in findings if isinstance(f, FoundArticle) and not f.analysis
            ]
            new = unknown_documents(project, documents)
            yield (findings, new, files.share_read()), new

    with (
        closing(
            read_slow_files(files.findings(lambda *_: report_progress()), report_progress)
        ) as found,
        Processes(MOST_WORKERS, report_progress) as processes,
    ):
        for (findings, new, share_read), analyses in analyse_batches(batches(found), processes):
            importer.save(findings, dict(zip(new, analyses, strict=True)))
            percent = int(100 * share_read)
            report_progress()
    importer.finish()


def _size(finding: Finding) -> int:
    return len(finding.document.text) if isinstance(finding, FoundArticle) else 0


class _Importer:
    def __init__(self, project: Project, report: ImportReport) -> None:
        self._project = project
        self._report = report
        self._topic_ids: dict[str, int] = {}
        self._keywords: list[FoundKeywords] = []
        self._asked: set[str] = set()

    def save(self, findings: Sequence[Finding], analyses: dict[Document, Analysis]) -> None:
        report = self._report
        by_topic: dict[int, list[Document]] = defaultdict(list)
        with self._project.transaction():
            for found in findings:
                match found:
                    case FoundArticle(topic, document, analysis):
                        analyses |= {document: analysis} if analysis else {}
                        by_topic[self._topic(topic)].append(document)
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
                    case DayOrderQuestion(file) if file not in self._asked:
                        self._asked.add(file)
                        report.questions.append(found)
            for topic_id, documents in by_topic.items():
                saved = save_documents(self._project, topic_id, documents, analyses)
                count_saved(self._project, report, topic_id, saved)

    def _topic(self, name: str) -> int:
        if name not in self._topic_ids:
            self._topic_ids[name] = topics.ensure_topic(self._project, name)
        return self._topic_ids[name]

    def finish(self) -> None:
        with self._project.transaction():
            # Last, and only for topics that exist: a list of keywords alone makes no topic.
            for found in self._keywords:
                if topic_id := topics.find_topic(self._project, found.topic):
                    topics.add_keywords(self._project, topic_id, found.lang, found.phrases)
        names = {topic.id: topic.name for topic in topics.all_topics(self._project)}
        imported = (names[i] for i in self._topic_ids.values())
        self._report.topics = list(dict.fromkeys([*self._report.topics, *imported]))
