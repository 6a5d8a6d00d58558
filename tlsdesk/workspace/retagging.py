"""Analyse stored articles again after the rules have changed."""

from tlsdesk.collect.analysis import analysis_version
from tlsdesk.collect.workers import MOST_WORKERS, analyse_batches, batched
from tlsdesk.domain.articles import Article
from tlsdesk.domain.documents import Document
from tlsdesk.domain.processes import Processes
from tlsdesk.domain.progress import Progress
from tlsdesk.store import articles, indexing
from tlsdesk.store.project import Project


def retag(project: Project, progress: Progress) -> int:
    """Only what analysis found is replaced; articles and timelines stay as they are."""
    ids = indexing.outdated_articles(project, analysis_version())
    done = 0

    def report_progress() -> None:
        progress("Tagging dates by the new rules", done, len(ids))

    stored = (articles.article(project, article_id) for article_id in ids)
    batches = (
        ([article.id for article in batch], [_as_document(article) for article in batch])
        for batch in batched(stored, lambda article: len(article.text))
    )
    with Processes(MOST_WORKERS, report_progress) as processes:
        for batch_ids, analyses in analyse_batches(batches, processes):
            with project.transaction():
                for article_id, analysis in zip(batch_ids, analyses, strict=True):
                    indexing.replace_analysis(project, article_id, analysis)
                indexing.mark_furniture(project, batch_ids)
            done += len(batch_ids)
            report_progress()
    return done


def _as_document(article: Article) -> Document:
    return Document(
        article.text, article.source, "", article.title, article.published, article.lang
    )
