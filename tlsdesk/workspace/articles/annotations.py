"""Annotate stored articles again, after they or the annotators have changed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tlsdesk.analysis.articles import bring_up_to_date, current_versions, outdated_annotators
from tlsdesk.analysis.batches import MOST_WORKERS, batched, update_batches
from tlsdesk.domain.corpus.analysis import SENTENCES, Analysis
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.progress import Progress
from tlsdesk.store.articles import articles, index, reindex
from tlsdesk.store.file.project import Project
from tlsdesk.system.processes import Processes
from tlsdesk.workspace.imports.stored_mail import hold_stored_mail

_Stored = tuple[int, tuple[Document, Analysis]]


def derive_again(project: Project, ids: Sequence[int]) -> None:
    """Everything, for articles that were corrected. Inside the caller's transaction."""
    stored = ((i, _unannotated(project, i)) for i in ids)
    for batch in map(dict, batched(stored, _length)):
        analyses = bring_up_to_date(list(batch.values()))
        reindex.replace_analyses(project, dict(zip(batch, analyses, strict=True)))


def retag(project: Project, progress: Progress) -> int:
    """Runs only the annotators that have changed. Texts and timelines stay as they are."""
    current = current_versions()
    ids = reindex.outdated_articles(project, current)
    if ids:
        hold_stored_mail(project)
    done = 0

    def report_progress() -> None:
        progress("Reading articles by the new rules", done, len(ids))

    batches = (
        ([i for i, _ in batch], [pair for _, pair in batch])
        for batch in batched(_outdated(project, ids), _length)
    )
    with Processes(MOST_WORKERS, report_progress) as processes:
        for batch_ids, analyses in update_batches(batches, processes):
            with project.transaction():
                # One that was corrected meanwhile is up to date, and this is of its older text.
                held = reindex.stored_versions(project, batch_ids)
                found = zip(batch_ids, analyses, strict=True)
                wanted = {i: analysis for i, analysis in found if held.get(i, current) != current}
                reindex.replace_analyses(project, wanted)
                index.mark_furniture(
                    project, (i for i, each in wanted.items() if SENTENCES in each.assigned)
                )
            done += len(batch_ids)
            report_progress()
    return done


def _outdated(project: Project, ids: Sequence[int]) -> Iterator[_Stored]:
    """Each with what its outdated annotators need and will not find for themselves."""
    for article_id, versions in reindex.stored_versions(project, ids).items():
        needs: set[str] = set()
        for annotator in reversed(outdated_annotators(versions)):
            needs = needs.difference(annotator.assigns).union(annotator.needs)
        with suppress(InputError):  # It was removed meanwhile.
            document, analysis = _unannotated(project, article_id)
            reindex.read_into(project, article_id, analysis, needs)
            analysis.versions = versions
            # After a correction between those two reads, the spans would not fit the text.
            if reindex.stored_versions(project, [article_id]) == {article_id: versions}:
                yield article_id, (document, analysis)


def _unannotated(project: Project, article_id: int) -> tuple[Document, Analysis]:
    a = articles.article(project, article_id)
    return Document(a.text, a.source, "", a.title, a.published, a.lang), Analysis(a.lang, a.title)


def _length(stored: _Stored) -> int:
    return len(stored[1][0].text)
