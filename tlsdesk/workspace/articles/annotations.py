"""Analyse stored articles again after the rules have changed."""

from tlsdesk.analysis.articles import analysis_version
from tlsdesk.analysis.batches import MOST_WORKERS, analyse_batches, batched
from tlsdesk.domain.corpus.articles import Article
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.progress import Progress
from tlsdesk.store.articles import articles, index
from tlsdesk.store.file.project import Project
from tlsdesk.system.processes import Processes


def retag(project: Project, progress: Progress) -> int:
    """Only what analysis found is replaced; articles and timelines stay as they are."""
    ids = index.outdated_articles(project, analysis_version())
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
                    index.replace_analysis(project, article_id, analysis)
                index.mark_furniture(project, batch_ids)
            done += len(batch_ids)
            report_progress()
    return done


def _as_document(article: Article) -> Document:
    return Document(
        article.text, article.source, "", article.title, article.published, article.lang
    )
