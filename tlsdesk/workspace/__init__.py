"""The use cases, and the public Python API. The window and the command line call only this."""

from tlsdesk.domain.articles import Article, ArticleOrder, Mention, Topic
from tlsdesk.domain.errors import CancelledError, TlsdeskError
from tlsdesk.domain.imports import ImportReport
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timelines import Citation, Entry, RunSettings, Timeline
from tlsdesk.workspace.workspace import Workspace

__all__ = [
    "Article",
    "ArticleOrder",
    "CancelledError",
    "Citation",
    "Entry",
    "GlossaryTerm",
    "ImportReport",
    "Mention",
    "Progress",
    "RunSettings",
    "Timeline",
    "TlsdeskError",
    "Topic",
    "Workspace",
]
