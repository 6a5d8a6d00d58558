"""Bring another project's articles in, with their corrections, flags and sources."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tlsdesk.analysis.articles import analyse_all
from tlsdesk.analysis.batches import MOST_WORKERS, analyse_batches, batched
from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.articles import Article, Correction
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.corpus.imports import ImportReport, Problem
from tlsdesk.domain.progress import Progress
from tlsdesk.store import merging
from tlsdesk.store.articles import articles, captures, corrections, index
from tlsdesk.store.articles.corrections import MentionCorrection
from tlsdesk.store.file.project import Project
from tlsdesk.store.topics import topics
from tlsdesk.system.processes import Processes
from tlsdesk.workspace.articles.corrections import apply_correction
from tlsdesk.workspace.imports.documents import Saved, count_saved


class _Version(NamedTuple):
    """All that an analyst can correct in an article."""

    fields: Correction
    dates: list[MentionCorrection]

    @classmethod
    def of(cls, project: Project, a: Article) -> "_Version":
        fields = Correction(a.title, a.published or "undated", a.lang, a.outlet, a.text)
        return cls(fields, corrections.mention_corrections(project, a.id))


class ArticleMerger:
    def __init__(
        self, project: Project, theirs: Project, topic_ids: dict[int, int], report: ImportReport
    ) -> None:
        self._project, self._theirs, self._report = project, theirs, report
        self._topic_ids = topic_ids
        self._identities = merging.identities(theirs)
        self._topics_of = merging.topic_ids_of_articles(theirs)
        self._ids: dict[int, int] = {}

    def merge(self, progress: Progress) -> dict[int, int]:
        """Gives, for each of their articles' ids, ours."""

        def report_progress() -> None:
            progress("Merging", len(self._ids), len(self._identities))

        def batches() -> Iterator[tuple[tuple[list[Article], list[int]], list[Document]]]:
            stored = (articles.article(self._theirs, i) for i in self._identities)
            for batch in batched(stored, lambda article: len(article.text)):
                report_progress()
                new = [a for a in batch if not self._versions(a)]
                yield (batch, [a.id for a in new]), [self._document(a) for a in new]

        with Processes(MOST_WORKERS, report_progress) as processes:
            for (batch, new_ids), analyses in analyse_batches(batches(), processes):
                with self._project.transaction():
                    self._save(batch, dict(zip(new_ids, analyses, strict=True)))
                report_progress()
        return self._ids

    def _versions(self, article: Article) -> list[int]:
        return merging.versions_of(self._project, self._identities[article.id])

    def _document(self, a: Article, identity: bytes = b"") -> Document:
        fields = (a.text, a.source, a.sha256, a.title, a.published, a.lang, None, a.url, a.outlet)
        return Document(*fields, identity=identity or self._identities[a.id])

    def _stem(self, article: Article) -> bytes:
        return self._identities[article.id][: merging.IDENTITY_BYTES]

    def _digest(self, article: Article, *what: object) -> bytes:
        return hashlib.sha256(self._stem(article) + repr(what).encode()).digest()[:16]

    def _save(self, batch: list[Article], analyses: dict[int, Analysis]) -> None:
        project = self._project
        saved: dict[int, list[Saved]] = defaultdict(list)
        # Of several versions of one article, the first is added and the others are reconciled.
        firsts = {self._stem(a): a for a in reversed(batch) if not self._versions(a)}
        new = sorted(firsts.values(), key=lambda article: article.id)
        added = self._add([(a, self._document(a), analyses[a.id]) for a in new])
        for article in batch:
            held = [] if article.id in added else self._versions(article)
            article_id, is_updated = (
                self._reconcile(article, held) if held else (added[article.id], False)
            )
            is_updated |= self._take_flags(article, article_id) and article_id in held
            self._report.updated += is_updated
            self._take_capture(article, article_id)
            self._ids[article.id] = article_id
            for topic_id in {self._topic_ids[i] for i in self._topics_of.get(article.id, ())}:
                is_new = topics.add_to_topic(project, topic_id, article_id)
                saved[topic_id].append(Saved(article_id, is_new))
        for topic_id, each in saved.items():
            count_saved(project, self._report, topic_id, each)

    def _add(self, new: list[tuple[Article, Document, Analysis]]) -> dict[int, int]:
        project = self._project
        ids = index.insert_articles(project, [each[1:] for each in new])
        for (article, *_), article_id in zip(new, ids, strict=True):
            if article.corrected:
                version = _Version.of(self._theirs, article)
                self._take_dates(version, article_id)
                merging.remember(project, self._digest(article, *version), article_id)
            merging.copy_standing(self._theirs, article.id, project, article_id)
        return {article.id: i for (article, *_), i in zip(new, ids, strict=True)}

    def _reconcile(self, article: Article, held: list[int]) -> tuple[int, bool]:
        """Which of our articles stands for theirs, and whether it took their corrections."""
        project = self._project
        if not article.corrected:
            return held[0], False
        version = _Version.of(self._theirs, article)
        digest = self._digest(article, *version)
        ours = [articles.article(project, article_id) for article_id in held]
        same = (a.id for a in ours if _Version.of(project, a) == version)
        if known := merging.merged_into(project, digest) or next(same, None):
            return known, False
        if not ours[0].corrected:
            apply_correction(project, held[:1], version.fields)
            self._take_dates(version, held[0])
            merging.remember(project, digest, held[0])
            return held[0], True
        cause = "each project corrected it in its own way; both versions are kept"
        self._report.conflicts.append(Problem(f"Article “{ours[0].title}”", cause))
        document = self._document(article, self._stem(article) + digest)
        return self._add([(article, document, analyse_all([document])[0])])[article.id], False

    def _take_dates(self, version: _Version, article_id: int) -> None:
        if version.dates:
            corrections.write_mention_corrections(self._project, article_id, version.dates)
            corrections.apply_mention_corrections(self._project, article_id)

    def _take_flags(self, article: Article, article_id: int) -> bool:
        project, changed = self._project, False
        for flag in ("starred", "excluded"):
            digest = self._digest(article, flag, article_id)
            if getattr(article, flag) and not merging.merged_into(project, digest):
                changed |= not getattr(articles.article(project, article_id), flag)
                corrections.set_flag(project, [article_id], flag, on=True)
                merging.remember(project, digest, article_id)
        return changed

    def _take_capture(self, article: Article, article_id: int) -> None:
        if not captures.has_source(self._project, article_id):
            if captures.is_kept(self._project, article.sha256):
                captures.link(self._project, article_id, article.sha256)
            elif capture := captures.capture(self._theirs, article.sha256):
                captures.keep_if_none(self._project, article_id, capture)
