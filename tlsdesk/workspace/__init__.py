"""The use cases. The public API is this module and those that docs/python.md lists."""

from tlsdesk.domain.corpus.articles import (
    Article,
    ArticleFilter,
    ArticleFlag,
    ArticleOrder,
    Correction,
    Mention,
    Snippet,
    Topic,
)
from tlsdesk.domain.corpus.imports import Choices, ImportReport
from tlsdesk.domain.corpus.keywords import Keyword
from tlsdesk.domain.corpus.merges import Conflict
from tlsdesk.domain.corpus.names import Name, NameKind, NameMention, NameSentence
from tlsdesk.domain.corpus.stories import Story
from tlsdesk.domain.drawings import Place
from tlsdesk.domain.errors import CancelledError, TlsdeskError
from tlsdesk.domain.language_models import LanguageModel, Rewrite
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.progress import Progress
from tlsdesk.domain.timeline.briefings import BriefingSettings
from tlsdesk.domain.timeline.entry_dates import EntryDate
from tlsdesk.domain.timeline.exports import ReportOptions
from tlsdesk.domain.timeline.methods import Method
from tlsdesk.domain.timeline.news import News, NewsItem
from tlsdesk.domain.timeline.support import Reporting, Stance, Verdict
from tlsdesk.domain.timeline.timelines import Citation, Entry, RunSettings, Status, Timeline
from tlsdesk.system.processes import ENDING_SIGNALS
from tlsdesk.system.resources import MANUAL, RESOURCES
from tlsdesk.workspace.workspace import Workspace

__all__ = [
    "ENDING_SIGNALS",
    "MANUAL",
    "RESOURCES",
    "Article",
    "ArticleFilter",
    "ArticleFlag",
    "ArticleOrder",
    "BriefingSettings",
    "CancelledError",
    "Choices",
    "Citation",
    "Conflict",
    "Correction",
    "Entry",
    "EntryDate",
    "GlossaryTerm",
    "ImportReport",
    "Keyword",
    "LanguageModel",
    "Mention",
    "Method",
    "Name",
    "NameKind",
    "NameMention",
    "NameSentence",
    "News",
    "NewsItem",
    "Place",
    "Progress",
    "ReportOptions",
    "Reporting",
    "Rewrite",
    "RunSettings",
    "Snippet",
    "Stance",
    "Status",
    "Story",
    "Timeline",
    "TlsdeskError",
    "Topic",
    "Verdict",
    "Workspace",
]
