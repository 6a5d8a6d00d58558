"""Take timelines and articles out of the window."""

from tlsdesk.gui.dialogs.export.clipboard import copy_entries
from tlsdesk.gui.dialogs.export.corpus import export_corpus
from tlsdesk.gui.dialogs.export.dialog import export_timeline

__all__ = ["copy_entries", "export_corpus", "export_timeline"]
