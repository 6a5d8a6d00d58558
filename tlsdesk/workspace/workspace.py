"""An open project, and all that can be done with it."""

from tlsdesk.workspace.api.articles import Articles
from tlsdesk.workspace.api.collecting import Collecting
from tlsdesk.workspace.api.curating import Curating
from tlsdesk.workspace.api.exporting import Exporting
from tlsdesk.workspace.api.history import History
from tlsdesk.workspace.api.importing import Importing
from tlsdesk.workspace.api.keywords import Keywords
from tlsdesk.workspace.api.research import Research
from tlsdesk.workspace.api.safekeeping import Safekeeping
from tlsdesk.workspace.api.timelines import Timelines
from tlsdesk.workspace.api.truths import Truths


class Workspace(
    Articles,
    Collecting,
    Curating,
    Exporting,
    History,
    Importing,
    Keywords,
    Research,
    Safekeeping,
    Timelines,
    Truths,
):
    """Use it on the thread that opened it. Another thread opens its own on the same file."""
