"""Merge another project into this one. The other is never changed."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tlsdesk.analysis.batches import MOST_WORKERS, analyse_batches, batched
from tlsdesk.domain.corpus.articles import Article
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.corpus.imports import ImportReport, Problem
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.store.articles import articles, erasure, index
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.imports import withdrawal
from tlsdesk.store.imports.log import Import
from tlsdesk.store.merge import conflicts, pooling, transfer
from tlsdesk.store.merge.alignment import Alignment
from tlsdesk.store.merge.contents import Outcome
from tlsdesk.store.merge.versions import Item
from tlsdesk.store.topics import topics
from tlsdesk.system.processes import Processes
from tlsdesk.workspace.articles.corrections import derive_again
from tlsdesk.workspace.articles.erasures import erase_unswept
from tlsdesk.workspace.imports.documents import Saved, count_saved
from tlsdesk.workspace.imports.stored_mail import hold_stored_mail


def merge_project(
    run: Import, path: Path, topic: str | None, report: ImportReport, progress: Progress
) -> None:
    project = run.project
    if project.path.exists() and path.samefile(project.path):
        raise InputError("it is this project itself")
    with pooling.copy_of(path, project.path, lambda: progress("Merging", 0, 0)) as theirs:
        hold_stored_mail(theirs)
        # What either has taken back leaves the copy first, so that it cannot come from there.
        with theirs.transaction():
            withdrawal.withdraw_as_elsewhere(theirs, withdrawal.undone_imports(project))
        if erased := erasure.erased_articles(theirs, project):
            erase_unswept(theirs, erased, progress, by_hand=False)
        with project.transaction():
            taken_back = withdrawal.withdraw_as_elsewhere(
                project, withdrawal.undone_imports(theirs)
            )
            report.removed += taken_back.removed.total()
            keys = transfer.match_articles(project, theirs)
        new = _bring_articles(run, theirs, [i for i, key in keys.items() if not key], progress)
        with project.transaction():
            into = topic and topics.uid_of(
                project, topics.find_topic(project, topic) or run.topic(topic)
            )
            alignment = Alignment(transfer.other_keys(theirs, keys), into or None)
            transfer.bring_originals(project, theirs)
            with journal.beside_edits(project, None):
                outcome = pooling.pool(project, theirs, alignment, run.id)
            derive_again(project, outcome.corrected)
            withdrawal.copy_arrivals(project, theirs, alignment, run.id, outcome)
            asked = erasure.hear_of_erasures(project, theirs)
            _count(project, outcome, new, report)
            names = {each.id: each.name for each in topics.all_topics(project)}
            for topic_id, ids in transfer.members(project, theirs, alignment, outcome).items():
                count_saved(project, report, topic_id, [Saved(*each) for each in ids.items()])
                report.topics.append(names[topic_id])
            _list_conflicts(project, {*outcome.conflicts, *asked}, report)


def _bring_articles(run: Import, theirs: Project, ids: list[int], progress: Progress) -> set[str]:
    """Saved as they are analysed, so that merging again after a cancel goes on from there."""
    project, keys = run.project, set[str]()

    def report_progress() -> None:
        progress("Merging", len(keys), len(ids))

    def batches() -> Iterator[tuple[list[tuple[Article, Document]], list[Document]]]:
        stored = (articles.article(theirs, article_id) for article_id in ids)
        for batch in batched(stored, lambda article: len(article.text)):
            report_progress()
            documents = [transfer.as_document(theirs, article) for article in batch]
            yield list(zip(batch, documents, strict=True)), documents

    with Processes(MOST_WORKERS, report_progress) as processes:
        for batch, analyses in analyse_batches(batches(), processes):
            with project.transaction():
                # Another window may have imported one meanwhile.
                fresh = [
                    (article, document, analysis)
                    for (article, document), analysis in zip(batch, analyses, strict=True)
                    if not index.find_article(project, document.identity)
                ]
                new_ids = index.insert_articles(project, [each[1:] for each in fresh])
                for (article, *_), article_id in zip(fresh, new_ids, strict=True):
                    item = transfer.complete(project, article_id, theirs, article.id, run.id)
                    run.note_arrivals([item])
                    keys.add(item.key)
            report_progress()
    return keys


def _count(project: Project, outcome: Outcome, new: set[str], report: ImportReport) -> None:
    added = Counter(item.kind for item in outcome.added)
    kinds = transfer.kinds_of_timelines(project, outcome.added)
    report.ground_truths += sum(kind == "ground truth" for kind in kinds.values())
    report.drafts += sum(kind == "draft" for kind in kinds.values())
    report.keywords += added["keyword"]
    report.glossary_terms += added["spelling"]
    of_articles = ("article", "date", "starred", "excluded")
    every = (*outcome.added, *outcome.changed, *outcome.removed)
    report.updated += len({i.key.partition("/")[0] for i in every if i.kind in of_articles} - new)
    report.edits += sum(item.kind not in of_articles for item in outcome.changed)
    report.edits += sum(i.kind == "entry" and i.owner not in kinds for i in outcome.added)
    report.edits += added["name rule"] + sum(k in ("summary", "briefing") for k in kinds.values())
    report.removed += sum(item.kind not in of_articles for item in outcome.removed)


def _list_conflicts(project: Project, new: set[Item], report: ImportReport) -> None:
    for item, conflict in conflicts.by_item(project):
        if item in new:
            cause = "changed in both projects; both versions are kept until you pick one"
            cause = "it stays here until you decide" if conflict.to_erase else cause
            report.conflicts.append(Problem(conflict.subject, cause))
