"""Save documents as articles, for import and for collection alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tlsdesk.collect.analysis import analyse_all
from tlsdesk.domain.documents import Analysis, Document
from tlsdesk.domain.imports import ImportReport
from tlsdesk.store import articles, captures, duplicates, indexing, topics
from tlsdesk.store.project import Project


class Saved(NamedTuple):
    article_id: int
    is_new: bool
    """To the topic."""


def unknown_documents(project: Project, documents: Sequence[Document]) -> list[Document]:
    """Those that need analysing."""
    return [d for d in dict.fromkeys(documents) if indexing.find_article(project, d) is None]


def save_documents(
    project: Project,
    topic_id: int,
    documents: Sequence[Document],
    analyses: Mapping[Document, Analysis] | None = None,
) -> list[Saved]:
    """Inside the caller's transaction. What `analyses` lacks is analysed here and now."""
    analyses = analyses or {}
    lacking = unknown_documents(project, [d for d in documents if d not in analyses])
    late = dict(zip(lacking, analyse_all(lacking), strict=True))
    saved, inserted = [], []
    for document in documents:
        article_id = indexing.find_article(project, document)
        if article_id is None:
            analysis = late.get(document) or analyses[document]
            article_id = indexing.insert_article(project, document, analysis)
            inserted.append(article_id)
        elif document.capture:
            captures.keep_if_none(project, article_id, document.capture)
        saved.append(Saved(article_id, topics.add_to_topic(project, topic_id, article_id)))
    indexing.mark_furniture(project, inserted)
    return saved


def count_saved(
    project: Project, report: ImportReport, topic_id: int, saved: Sequence[Saved]
) -> None:
    added = [article_id for article_id, is_new in saved if is_new]
    headers = articles.headers(project, added)
    report.added += len(added)
    report.duplicates += len(saved) - len(added)
    report.copies += sum(duplicates.has_copies(project, topic_id, i) for i in added)
    report.undated_ids += (i for i in added if headers[i].published is None)
