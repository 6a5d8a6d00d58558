"""Save documents as articles, for import and for collection alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tlsdesk.analysis.articles import analyse_all
from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.corpus.imports import ImportReport
from tlsdesk.store.articles import articles, captures, duplicates, index
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics import topics


class Saved(NamedTuple):
    article_id: int
    is_new: bool
    """To the topic."""
    held: str = ""


def unknown_documents(project: Project, documents: Sequence[Document]) -> list[Document]:
    """Those that need analysing: the first of each that the project lacks."""
    firsts: dict[bytes, Document] = {}
    for document in documents:
        firsts.setdefault(index.identity_of(document), document)
    return [d for identity, d in firsts.items() if index.find_article(project, identity) is None]


def save_documents(
    project: Project,
    topic_id: int,
    documents: Sequence[Document],
    analyses: Mapping[Document, Analysis] | None = None,
) -> list[Saved]:
    """Inside the caller's transaction. What `analyses` lacks is analysed here and now."""
    new = unknown_documents(project, documents)
    lacking = [document for document in new if document not in (analyses or {})]
    analysed = {**(analyses or {}), **dict(zip(lacking, analyse_all(lacking), strict=True))}
    ids = index.insert_articles(project, [(document, analysed[document]) for document in new])
    inserted = dict(zip(new, ids, strict=True))
    saved = []
    for document in documents:
        article_id = (
            inserted.get(document) or index.find_article(project, index.identity_of(document)) or 0
        )
        if document.capture and document not in inserted:
            captures.keep_if_none(project, article_id, document.capture)
        is_new = topics.add_to_topic(project, topic_id, article_id)
        saved.append(Saved(article_id, is_new, document.held))
    return saved


def count_saved(
    project: Project, report: ImportReport, topic_id: int, saved: Sequence[Saved]
) -> None:
    added = [each.article_id for each in saved if each.is_new]
    headers = articles.headers(project, added)
    report.added += len(added)
    report.duplicates += len(saved) - len(added)
    report.copies += sum(duplicates.has_copies(project, topic_id, i) for i in added)
    report.undated_ids += (i for i in added if headers[i].published is None)
    report.held |= {i: why for i, is_new, why in saved if is_new and why and headers[i].excluded}
