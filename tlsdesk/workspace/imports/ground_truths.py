"""Import a ground truth from a file, and point its citations at this project's articles."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import language_code
from tlsdesk.domain.timeline.cuts import cuts_of
from tlsdesk.domain.timeline.tables import checksum
from tlsdesk.domain.timeline.timelines import MAX_ENTRY_CHARACTERS, Citation, Entry, TimelineKind
from tlsdesk.domain.wording import counted
from tlsdesk.export.report.omissions import GAP, is_cut_from
from tlsdesk.ingest.timelines.entries import Reference, TimelineFile
from tlsdesk.ingest.timelines.files import read_ground_truths
from tlsdesk.store.articles import articles
from tlsdesk.store.file import journal
from tlsdesk.store.file.project import Project
from tlsdesk.store.imports import paths
from tlsdesk.store.timelines import entries, provenance, timelines
from tlsdesk.store.topics import topics
from tlsdesk.text.links import public_link

_MOST_NAMESAKES, _MOST_UNTITLED = 10, 1000


def import_ground_truth(
    project: Project,
    path: Path,
    topic: str | None,
    lang: str | None,
    day_first: bool | None,
    warn: Callable[[str], object],
) -> list[int]:
    if topic is not None and not topic.strip():
        raise InputError("A topic needs a name")
    warnings: list[str] = []
    found = read_ground_truths(path, lang and language_code(lang), day_first, warnings.append)
    for entry in (read.entry for truth in found for read in truth.entries):
        if max(len(entry.text), len(entry.note)) > MAX_ENTRY_CHARACTERS:
            limit = f"the limit of {MAX_ENTRY_CHARACTERS:,} characters"
            raise InputError(f"{path}: an entry of {entry.when.iso} is longer than {limit}")
    ids: list[int] = []
    with journal.edit(project, "Import ground truth", path.name):
        for truth in found:
            topic_id = topics.ensure_topic(project, topic or truth.topic)
            cited = _with_citations(project, truth, warnings.append)
            if held := _same_as(project, topic_id, truth.lang, cited):
                warnings.append("the topic has this ground truth already")
            elif held := _misread(project, topic_id, truth.lang, cited, ids):
                timelines.read_again(project, held, truth.lang, cited)
                warnings.append("this mends the dates or the language of its earlier import")
            else:
                held = timelines.import_ground_truth(
                    project, topic_id, truth.lang, cited, truth.name
                )
            ids.append(held)
        paths.note(project, [path])
    for warning in warnings:
        warn(f"{path.name}: {warning}")
    return ids


def _misread(
    project: Project, topic_id: int, lang: str, new: Sequence[Entry], others: Sequence[int]
) -> int | None:
    if timelines.find_imported(project, topic_id, lang, new):
        return None
    return next(
        (i for i in timelines.other_readings(project, topic_id, new) if i not in others), None
    )


def _same_as(project: Project, topic_id: int, lang: str, new: Sequence[Entry]) -> int | None:
    """By what it holds now. A copy that was edited since does not stand in for the file."""
    wanted, day_count = Counter(new), len({entry.day for entry in new})
    for header in timelines.timeline_headers(project, topic_id=topic_id):
        like = (header.kind, header.lang, header.day_count)
        if like == (TimelineKind.GROUND_TRUTH, lang, day_count) and wanted == Counter(
            entries.load_entries(project, header.id)
        ):
            return header.id
    return None


def _with_citations(
    project: Project, truth: TimelineFile, warn: Callable[[str], object]
) -> list[Entry]:
    references = [reference for read in truth.entries for reference in read.references]
    finder = _Finder(project, references)
    cited = [
        replace(read.entry, citations=tuple(filter(None, map(finder.find, read.references))))
        for read in truth.entries
    ]
    if missing := len(references) - sum(len(entry.citations) for entry in cited):
        warn(f"{counted(missing, 'citation')} left out, since no article here holds the quote")
    # A word that was taken out in a spreadsheet must stay out of reports too.
    return [
        replace(
            e,
            shortened=cuts_of(e.shortened, [c.quote for c in e.citations]),
            edited=e.edited
            or any(
                c.lang == e.lang and is_cut_from(e.text, e.as_drafted(c.quote)) for c in e.citations
            ),
        )
        for e in cited
    ]


class _Finder:
    """An article is known by its hash or, if it came from another file, by its title and date."""

    def __init__(self, project: Project, references: Sequence[Reference]) -> None:
        hashes, titles = {r.sha256 for r in references}, {r.title for r in references}
        days = {r.published for r in references if r.withheld or GAP in r.title}
        ids = provenance.articles_known_by(project, hashes, titles, days) if references else []
        self._article = lru_cache(64)(partial(articles.article, project))
        self._known: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for held in articles.headers(project, ids).values():
            facts = held.sha256, held.title, str(held.published or ""), public_link(held.url)
            for key in (*_keys(*facts), facts[2:3]):
                self._known[key].append(held.id)

    def find(self, cited: Reference) -> Citation | None:
        keys = _keys(cited.sha256, cited.title, cited.published, public_link(cited.url))
        # Where words are withheld, only its day may be left to find an article by.
        is_masked = cited.withheld or GAP in cited.title
        keys += [(cited.published,)] if is_masked else []
        most = _MOST_UNTITLED if is_masked else _MOST_NAMESAKES
        ids = dict.fromkeys(i for key in keys for i in self._known.get(key, [])[:most])
        pattern = re.compile(r"\s+".join(map(re.escape, cited.quote.split())))
        for article in map(self._article, ids):
            if cited.withheld:
                end, proof = cited.withheld
                if checksum(quote := article.text[cited.start : end]) == proof:
                    return Citation(article.id, cited.start, end, quote, article.lang)
            elif found := pattern.match(article.text, cited.start) or pattern.search(article.text):
                return Citation(article.id, *found.span(), found[0], article.lang)
            elif cited.lost:
                return Citation(article.id, 0, 0, cited.quote, article.lang, lost=True)
        return None


def _keys(sha256: str, title: str, published: str, url: str) -> list[tuple[str, ...]]:
    """The surest first. The articles of one file share its hash."""
    return [(sha256, title, published, url), (title, published, url), (sha256, title), (sha256,)]
