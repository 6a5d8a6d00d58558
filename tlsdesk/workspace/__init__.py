"""The use cases, and the public Python API. The window and the command line call only this."""

from tlsdesk.domain.corpus.articles import (
    Article,
    ArticleFilter,
    ArticleFlag,
    ArticleOrder,
    Correction,
    Mention,
    Topic,
)
from tlsdesk.domain.corpus.imports import ImportReport
from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.domain.errors import CancelledError, TlsdeskError
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.briefings import BriefingSettings
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.exports import ReportOptions
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.timelines import Citation, Entry, RunSettings, Status, Timeline
from tlsdesk.workspace.workspace import Workspace

__all__ = [
    "Article",
    "ArticleFilter",
    "ArticleFlag",
    "ArticleOrder",
    "BriefingSettings",
    "CancelledError",
    "Citation",
    "Correction",
    "Entry",
    "EntryDate",
    "GlossaryTerm",
    "ImportReport",
    "Keyword",
    "Mention",
    "Method",
    "Progress",
    "ReportOptions",
    "RunSettings",
    "Status",
    "Timeline",
    "TlsdeskError",
    "Topic",
    "Workspace",
]
