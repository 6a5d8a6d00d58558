"""The views, in the rail's order, which also gives them their keys."""

from collections.abc import Callable
from typing import NamedTuple

from tlsdesk.gui.app.desk import Desk
from tlsdesk.gui.views.briefing.view import BriefingView
from tlsdesk.gui.views.compare.view import CompareView
from tlsdesk.gui.views.corpus.view import CorpusView
from tlsdesk.gui.views.keywords.view import KeywordsView
from tlsdesk.gui.views.models.view import ModelsView
from tlsdesk.gui.views.names.view import NamesView
from tlsdesk.gui.views.timeline.view import TimelineView
from tlsdesk.gui.views.truth.view import TruthView
from tlsdesk.gui.widgets.basics import Panel


class View(NamedTuple):
    title: str
    icon: str
    make: Callable[[Desk], Panel]
    needs_project: bool = True


VIEWS = {
    "corpus": View("&Corpus", "newspaper", CorpusView),
    "keywords": View("&Keywords", "tag", KeywordsView),
    "timeline": View("&Timeline", "list-bullets", TimelineView),
    "truth": View("&Ground truth", "check-square-offset", TruthView),
    "briefing": View("&Briefing", "article", BriefingView),
    "compare": View("C&ompare", "chart-bar", CompareView),
    "names": View("&Names", "users-three", NamesView),
    "models": View("&Models", "cube", ModelsView, needs_project=False),
}
