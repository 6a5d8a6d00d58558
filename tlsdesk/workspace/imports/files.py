"""Import files into a project."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from tlsdesk.analysis.batches import MOST_WORKERS, analyse_batches, batched, gathered
from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.corpus.imports import Choices, DayOrderQuestion, ImportReport, Problem
from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.domain.errors import InputError, ProjectError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.wording import listed
from tlsdesk.ingest.files.paths import printable
from tlsdesk.ingest.files.walk import FileSet
from tlsdesk.ingest.files.workers import read_slow_files
from tlsdesk.ingest.findings import Finding, FoundArticle, FoundGroundTruth, FoundKeywords, Skipped
from tlsdesk.store.articles import erasure
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.imports.log import STOPPED, Import, importing
from tlsdesk.store.imports.paths import note as note_paths
from tlsdesk.store.topics import topics
from tlsdesk.system.files import has_project_header
from tlsdesk.system.processes import Processes
from tlsdesk.workspace.files import check_import
from tlsdesk.workspace.imports.documents import Saver, unknown_documents
from tlsdesk.workspace.imports.merges import merge_project

_Batch = tuple[list[Finding], list[Document], float]
"""What was found, the documents among it that are new, and the share of all input read so far."""
_NAMED_IN_HISTORY = 3


def is_project(path: Path) -> bool:
    return path.is_file() and (path.suffix.casefold() == ".tlsdesk" or has_project_header(path))


def import_paths(
    project: Project, paths: Sequence[Path], choices: Choices, progress: Progress
) -> ImportReport:
    check_import(paths, choices)
    choices = replace(choices, lang=choices.lang and language_code(choices.lang))
    report = ImportReport()
    for path in filter(is_project, paths):
        try:
            with _logged(project, [path], report, is_merge=True) as (run, merged):
                merge_project(run, path, choices.topic, merged, progress)
        except InputError as error:
            report.failed.append(Problem(printable(path.name), str(error)))
    if files := [path for path in paths if not is_project(path)]:
        with _logged(project, files, report) as (run, imported):
            _import_files(run, files, choices, imported, progress)
        erasure.sweep(project)
    return report


@contextmanager
def _logged(
    project: Project, paths: Sequence[Path], whole: ImportReport, *, is_merge: bool = False
) -> Iterator[tuple[Import, ImportReport]]:
    """One line of the list of imports, and of the history."""
    names = [printable(path.absolute().name) for path in paths]
    if len(names) > _NAMED_IN_HISTORY:
        names[_NAMED_IN_HISTORY - 1 :] = [f"{len(names) - _NAMED_IN_HISTORY + 1:,} more"]
    report, ending = ImportReport(), f", {STOPPED}"
    with importing(project, listed(names), is_merge=is_merge) as run:
        try:
            yield run, report
            ending = ""
        except ProjectError:
            report = ImportReport()  # Nothing can be written, not even a note.
            raise
        finally:
            whole.add(report)
            if report.changed_anything or not ending:
                run.outcome = f"{report}{ending}"
            if report.changed_anything:
                with project.transaction():
                    journal.note(project, "Import", f"{listed(names)}: {run.outcome}")


def _import_files(
    run: Import, paths: list[Path], choices: Choices, report: ImportReport, progress: Progress
) -> None:
    project = run.project
    progress("Looking for files", 0, 0)
    files = FileSet(paths, choices)
    with project.transaction():
        note_paths(project, files.readable())
    importer = _Importer(run, report, choices)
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
        for some in gathered(analyse_batches(batches(found), processes)):
            findings, analysed = list[Finding](), dict[Document, Analysis]()
            for (more, new, share_read), analyses in some:
                findings += more
                analysed.update(zip(new, analyses, strict=True))
                percent = int(100 * share_read)
            importer.save(findings, analysed)
            report_progress()
    importer.finish()


def _size(finding: Finding) -> int:
    return len(finding.document.text) if isinstance(finding, FoundArticle) else 0


class _Importer:
    def __init__(self, run: Import, report: ImportReport, choices: Choices) -> None:
        self._run, self._project = run, run.project
        self._saver = Saver(run, report, choices)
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
                        outcome = self._run.add_ground_truth(self._topic(topic), lang, entries)
                        report.ground_truths += outcome == "added"
                        report.updated += outcome == "mended"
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
                self._saver.save(topic_id, documents, analyses)

    def _topic(self, name: str) -> int:
        if name not in self._topic_ids:
            self._topic_ids[name] = self._run.topic(name)
        return self._topic_ids[name]

    def finish(self) -> None:
        project, waiting = self._project, dict[str, None]()
        with project.transaction():
            # Last, and a list of keywords alone makes no topic.
            for found in self._keywords:
                new = [Keyword(phrase, found.lang) for phrase in found.phrases]
                if topic_id := topics.find_topic(project, found.topic):
                    self._report.keywords += self._run.add_keywords(topic_id, new)
                else:
                    topics.keep_keywords_for(project, found.topic, new, self._run.id)
                    waiting[found.topic] = None
        self._report.waiting_keywords += waiting
        names = {topic.id: topic.name for topic in topics.all_topics(project)}
        self._report.topics += (
            names[i] for i in dict.fromkeys(self._topic_ids.values()) if i in names
        )
