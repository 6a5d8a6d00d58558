"""Run the annotators on articles: all of them, or those that have changed."""

import json
from collections.abc import Callable, Sequence
from functools import cache

from tlsdesk.analysis.annotator import Annotator, Batch
from tlsdesk.analysis.annotators.registry import ANNOTATORS
from tlsdesk.domain.corpus.analysis import Analysis
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.text.headlines import find_headline
from tlsdesk.text.language import identify_language


def current_versions() -> str:
    return json.dumps({annotator.name: _version(annotator) for annotator in ANNOTATORS})


def _version(annotator: Annotator) -> str:
    return f"{annotator.version} {_digest(annotator.data_digest)}"


@cache
def _digest(data_digest: Callable[[], str]) -> str:
    return data_digest()


def outdated_annotators(versions: str) -> list[Annotator]:
    """Those that have changed since these versions, and those that need what they assign."""
    held = json.loads(versions or "{}")
    outdated: list[Annotator] = []
    for annotator in ANNOTATORS:
        assigned = {what for earlier in outdated for what in earlier.assigns}
        if held.get(annotator.name) != _version(annotator) or assigned & set(annotator.needs):
            outdated.append(annotator)
    return outdated


def analyse_all(documents: Sequence[Document]) -> list[Analysis]:
    """Of new articles, whose language and title may be unknown."""
    batch = []
    for document in documents:
        lang = document.lang or identify_language(document.text, document.folder_lang)
        title = document.title or find_headline(document.text, lang)
        batch.append((document, Analysis(lang, title)))
    return bring_up_to_date(batch)


def bring_up_to_date(batch: Batch) -> list[Analysis]:
    """Each analysis must hold what its outdated annotators need."""
    current = current_versions()
    for versions in {analysis.versions for _, analysis in batch} - {current}:
        alike = [pair for pair in batch if pair[1].versions == versions]
        annotators = outdated_annotators(versions)
        for annotator in annotators:
            annotator.annotate(alike)
        assigned = frozenset(what for annotator in annotators for what in annotator.assigns)
        for _, analysis in alike:
            analysis.assigned, analysis.versions = assigned, current
    return [analysis for _, analysis in batch]
