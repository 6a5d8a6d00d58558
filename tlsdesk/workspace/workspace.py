"""An open project, and all that can be done with it."""

from tlsdesk.workspace.articles.articles import Articles
from tlsdesk.workspace.articles.searches import Searches
from tlsdesk.workspace.collection.collections import Collecting
from tlsdesk.workspace.exports.articles import ArticleExports
from tlsdesk.workspace.exports.summaries import Summaries
from tlsdesk.workspace.imports.conflicts import Conflicts
from tlsdesk.workspace.imports.imports import Importing
from tlsdesk.workspace.keywords.keywords import Keywords
from tlsdesk.workspace.names.places import Places
from tlsdesk.workspace.news.news import Newsroom
from tlsdesk.workspace.project.backups import Safekeeping
from tlsdesk.workspace.project.history import History
from tlsdesk.workspace.project.stories import Stories
from tlsdesk.workspace.research.comparisons import Comparisons
from tlsdesk.workspace.research.lessons import Lessons
from tlsdesk.workspace.timelines.briefings import Briefings
from tlsdesk.workspace.timelines.ground_truths import Truths
from tlsdesk.workspace.timelines.rewrites import Rewrites
from tlsdesk.workspace.timelines.support import Support


class Workspace(
    ArticleExports,
    Articles,
    Briefings,
    Collecting,
    Comparisons,
    Conflicts,
    History,
    Importing,
    Keywords,
    Newsroom,
    Places,
    Lessons,
    Rewrites,
    Safekeeping,
    Searches,
    Stories,
    Summaries,
    Support,
    Truths,
):
    """Use it on the thread that opened it. Another thread opens its own on the same file."""
