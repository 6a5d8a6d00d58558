"""Take timelines and articles out of the window."""

from tlsdesk.gui.exporting.clipboard import copy_entries
from tlsdesk.gui.exporting.corpus import export_corpus
from tlsdesk.gui.exporting.dialog import export_timeline

__all__ = ["copy_entries", "export_corpus", "export_timeline"]
