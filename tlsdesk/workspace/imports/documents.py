"""Save documents as articles, for import and for collection alike."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tlsdesk.analysis.articles import analyse_all
from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.articles import Article
from tlsdesk.domain.corpus.documents import OCR_MARK, Document
from tlsdesk.domain.corpus.imports import Choices, ImportReport, Problem
from tlsdesk.ingest.parsers.date_lines import likely_day
from tlsdesk.store.articles import articles, captures, corrections, duplicates, erasure, index
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.imports import readings
from tlsdesk.store.imports.log import Import
from tlsdesk.store.topics import topics
from tlsdesk.text.headlines import find_headline
from tlsdesk.text.language import identify_language
from tlsdesk.workspace.articles.corrections import derive_again

ERASED = "it was erased from this project"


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


class Saver:
    """For one import, inside its transactions."""

    def __init__(self, run: Import, report: ImportReport, choices: Choices) -> None:
        self._run, self._project, self._report = run, run.project, report
        self._erased_too = choices.erased_too
        self._has_columns = bool(choices.columns or choices.columns_by_header)
        self._earlier = readings.EarlierReadings(run.project)

    def save(
        self, topic_id: int, documents: Sequence[Document], analyses: Mapping[Document, Analysis]
    ) -> list[Saved]:
        """Leaves out what was erased. What `analyses` lacks is analysed here and now."""
        project = self._project
        documents = [document for document in documents if self._is_welcome(document)]
        self._mend(topic_id, documents)
        new = unknown_documents(project, documents)
        lacking = [document for document in new if document not in analyses]
        analysed = {**analyses, **dict(zip(lacking, analyse_all(lacking), strict=True))}
        new_ids = index.insert_articles(project, [(each, analysed[each]) for each in new])
        inserted, ids = dict(zip(new, new_ids, strict=True)), []
        for document in documents:
            known = inserted.get(document) or index.find_article(
                project, index.identity_of(document)
            )
            ids.append(known or 0)
            if document.capture and document not in inserted:
                captures.keep_if_none(project, ids[-1], document.capture)
        self._earlier.met.update(ids)
        are_new = self._run.add_articles(topic_id, ids, new_ids)
        saved = list(map(Saved, ids, are_new, (document.held for document in documents)))
        count_saved(project, self._report, topic_id, saved)
        return saved

    def _is_welcome(self, document: Document) -> bool:
        if not erasure.is_erased(self._project, document):
            return True
        if self._erased_too:
            erasure.keep(self._project, index.identity_of(document).hex().upper())
            erasure.keep(self._project, document.sha256)
        else:
            erasure.remember_file(self._project, document.sha256)
            self._report.skipped.append(Problem(document.source, ERASED))
        return self._erased_too

    def _mend(self, topic_id: int, documents: Sequence[Document]) -> None:
        """A source that is read again corrects what it gave before, but not the analyst."""
        project, earlier = self._project, self._earlier
        known = [index.find_article(project, index.identity_of(d)) for d in documents]
        unread = set(filter(None, known)) - earlier.met
        earlier.met |= unread
        mended: list[tuple[Article, Article, str]] = []
        doubles: list[int] = []
        for article_id, document in zip(known, documents, strict=True):
            if article_id in unread:
                unread.remove(article_id)
                found = [articles.article(project, article_id), *earlier.in_its_place(document)]
            elif not article_id:
                found = earlier.in_its_place(document) or earlier.misdated(document)
                wholes = earlier.taken_as_one(document)
                earlier.met.update(whole.id for whole in wholes)
                doubles += (whole.id for whole in wholes if not whole.corrected)
            else:
                continue
            if found and readings.is_same_source(before := found[0], document):
                earlier.met.update(article.id for article in found)
                if not article_id:
                    index.add_alias(project, before.id, index.identity_of(document))
                # An earlier release kept each reading as an article of its own.
                doubles += (other.id for other in found[1:] if not other.corrected)
                if (after := self._read_again(before, document)) != before:
                    mended.append((before, after, document.held))
        if mended or doubles:
            with journal.beside_edits(project, self._run.author()):
                topics.remove_articles(project, topic_id, doubles)
                for before, after, held in mended:
                    corrections.rewrite(project, before, after)
                    if after.excluded > before.excluded:
                        corrections.set_flag(project, [before.id], "excluded", on=True)
                        self._report.held[before.id] = held
            derive_again(project, [before.id for before, *_ in mended])
            self._report.updated += len(mended)

    def _read_again(self, article: Article, document: Document) -> Article:
        names_columns = readings.is_row(document) and self._has_columns
        is_better = article.text in (document.title, *(document.as_given or ())[:1])
        # The columns may have been named the first time.
        if readings.is_row(document) and not names_columns and not is_better:
            document = replace(document, text=article.text)
        lang = document.lang or identify_language(document.text, document.folder_lang)
        is_same_text = (lang, document.text) == (article.lang, article.text)
        read = replace(
            article,
            title=document.title
            or (article.title if is_same_text else find_headline(document.text, lang)),
            # Out of its dated folder, or without its columns named, it loses nothing.
            published=document.published or (None if names_columns else article.published),
            lang=lang,
            outlet=document.outlet or ("" if names_columns else article.outlet),
            text=document.text,
        )
        if document.held and not readings.was_let_in(self._project, article.id):
            read = replace(read, excluded=True)
        kept = readings.corrected_fields(self._project, article) if read != article else ()
        return replace(read, **{name: getattr(article, name) for name in kept})


def count_saved(
    project: Project, report: ImportReport, topic_id: int, saved: Sequence[Saved]
) -> None:
    added = [each.article_id for each in saved if each.is_new]
    headers = articles.headers(project, added)
    report.added += len(added)
    report.scanned += sum(OCR_MARK in headers[i].source for i in added)
    report.duplicates += len(saved) - len(added)
    report.copies += sum(duplicates.has_copies(project, topic_id, i) for i in added)
    for undated in (articles.article(project, i) for i in added if headers[i].published is None):
        report.undated_ids.append(undated.id)
        if day := likely_day(undated.text, undated.lang):
            report.likely_days[undated.id] = day
    report.held |= {i: why for i, is_new, why in saved if is_new and why and headers[i].excluded}
