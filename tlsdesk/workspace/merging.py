"""Merge another project into this one. Nothing of either is overwritten."""

import hashlib
from dataclasses import replace
from pathlib import Path

from tlsdesk.domain.corpus.imports import ImportReport, Problem
from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_name
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.timelines import Citation, Timeline, TimelineKind
from tlsdesk.domain.wording import counted
from tlsdesk.ingest.files.paths import printable
from tlsdesk.store import merging
from tlsdesk.store.articles import articles
from tlsdesk.store.file.project import Project
from tlsdesk.store.timelines import timelines
from tlsdesk.store.topics import glossary, keywords, topics
from tlsdesk.text.folding import fold
from tlsdesk.text.offsets import follow_quote
from tlsdesk.workspace.merging_articles import ArticleMerger

_SAID = (
    *("day", "precision", "until", "approximate", "text", "lang", "status", "note"),
    *("translated_by", "unreviewed"),
)


def merge_project(
    project: Project, path: Path, topic: str | None, report: ImportReport, progress: Progress
) -> None:
    if project.path.exists() and path.samefile(project.path):
        raise InputError("it is this project itself")
    with merging.copy_of(path, project.path, lambda: progress("Merging", 0, 0)) as theirs:
        topic_ids = {}
        with project.transaction():
            for each in topics.all_topics(theirs):
                is_new = topics.find_topic(project, topic or each.name) is None
                topic_ids[each.id] = topics.ensure_topic(project, topic or each.name)
                if is_new:
                    topics.set_method(
                        project, topic_ids[each.id], topics.method_of(theirs, each.id)
                    )
        names = {held.id: held.name for held in topics.all_topics(project)}
        report.topics = list(
            dict.fromkeys([*report.topics, *map(names.__getitem__, topic_ids.values())])
        )
        article_ids = ArticleMerger(project, theirs, topic_ids, report).merge(progress)
        with project.transaction():
            for their_id, topic_id in topic_ids.items():
                _merge_keywords(project, topic_id, keywords.read_keywords(theirs, their_id), report)
                truths = _TruthMerger(project, theirs, topic_id, article_ids, report)
                for truth in reversed(_ground_truths(theirs, their_id)):
                    truths.merge(truth, printable(path.stem))
            _merge_glossary(project, theirs, report)
        if drafts := sum(t.kind == TimelineKind.DRAFT for t in timelines.timeline_headers(theirs)):
            report.skipped.append(
                Problem(path.name, f"{counted(drafts, 'draft')}; only ground truths are merged")
            )


def _merge_keywords(
    project: Project, topic_id: int, theirs: list[Keyword], report: ImportReport
) -> None:
    ours = {(k.lang, k.phrase.casefold()): k for k in keywords.read_keywords(project, topic_id)}
    for keyword in theirs:
        held = ours.get((keyword.lang, keyword.phrase.casefold()))
        is_first = merging.is_first_merge(project, topic_id, repr(keyword))
        if held is None and is_first:
            keywords.write_keywords(project, topic_id, [keyword])
            report.keywords += 1
        elif held and held.excludes != keyword.excludes:
            roles = ["a keyword", "an exclusion"][:: -1 if held.excludes else 1]
            cause = "it stays {}; the other project has it as {}".format(*roles)
            report.conflicts.append(Problem(f"Keyword “{keyword.phrase}”", cause))


def _merge_glossary(project: Project, theirs: Project, report: ImportReport) -> None:
    terms = glossary.read_glossary(project)
    names = {(fold(variant), term.lang): term.name for term in terms for variant in term.variants}
    for term in glossary.read_glossary(theirs):
        for variant in term.variants:
            if (name := names.get((fold(variant), term.lang), term.name)) != term.name:
                cause = f"it is still written {name}; the other project writes {term.name}"
                report.conflicts.append(Problem(f"Glossary spelling “{variant}”", cause))
        if new := tuple(v for v in term.variants if (fold(v), term.lang) not in names):
            merging.add_glossary_term(project, term._replace(variants=new))
            report.glossary_terms += 1


def _ground_truths(project: Project, topic_id: int) -> list[Timeline]:
    headers = timelines.timeline_headers(project, topic_id=topic_id)
    ids = (header.id for header in headers if header.kind == TimelineKind.GROUND_TRUTH)
    return [timelines.load_timeline(project, timeline_id) for timeline_id in ids]


def _digest(truth: Timeline) -> str:
    """Of all that it says, wherever it is stored."""
    entries = (
        ([getattr(entry, name) for name in _SAID], sorted(c.quote for c in entry.citations))
        for entry in truth.entries
    )
    return hashlib.sha256(repr((truth.lang, sorted(map(repr, entries)))).encode()).hexdigest()


class _TruthMerger:
    def __init__(
        self,
        project: Project,
        theirs: Project,
        topic_id: int,
        article_ids: dict[int, int],
        report: ImportReport,
    ) -> None:
        self._project, self._theirs, self._topic_id = project, theirs, topic_id
        self._article_ids, self._report = article_ids, report
        self._ours = _ground_truths(project, topic_id)
        self._digests = set(map(_digest, self._ours))

    def merge(self, truth: Timeline, origin: str) -> None:
        project, digest = self._project, _digest(truth)
        is_shared = any(ours.id == truth.id for ours in self._ours)
        if (
            not merging.is_first_merge(project, self._topic_id, digest)
            or digest in self._digests
            or (is_shared and merging.is_left_behind(self._theirs, project, truth.id))
        ):
            return
        name = truth.name
        if any((ours.lang, ours.name) == (truth.lang, truth.name) for ours in self._ours):
            name = f"{name} (from {origin})" if name else f"From {origin}"
            what = f"{language_name(truth.lang)} ground truth of {truth.topic}"
            cause = f"the projects differ; both are kept, the other's as “{name}”"
            self._report.conflicts.append(Problem(what, cause))
        entries = [
            replace(e, origin=0, citations=tuple(map(self._cited, e.citations)))
            for e in truth.entries
        ]
        merging.copy_ground_truth(
            self._theirs,
            truth.id,
            project,
            self._topic_id,
            name,
            entries,
            is_rival=name != truth.name,
        )
        self._report.ground_truths += 1

    def _cited(self, cited: Citation) -> Citation:
        """Our copy of the article may have been corrected."""
        article_id = self._article_ids[cited.article_id]
        text = articles.article(self._project, article_id).text
        span: tuple[int, int] | None = (cited.start, cited.end)
        if text[cited.start : cited.end] != cited.quote:
            before = articles.article(self._theirs, cited.article_id).text
            span = follow_quote(cited.quote, cited.start, before, text)
        start, end = span or (cited.start, cited.end)
        return replace(cited, article_id=article_id, start=start, end=end, lost=span is None)
