"""Copy entries with their citations."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from tlsdesk.gui.app.desk import Desk
from tlsdesk.workspace import Entry, Timeline, TlsdeskError


def copy_entries(desk: Desk, timeline: Timeline, entries: Sequence[Entry]) -> None:
    """As plain text, and with links for programs that take them."""
    if not entries:
        return
    try:
        cited = desk.workspace.cited_text(timeline, entries)
    except TlsdeskError as error:
        desk.report_failure(error)
        return
    data = QMimeData()
    data.setText(cited.plain)
    data.setHtml(f'<meta charset="utf-8">{cited.html}')
    QGuiApplication.clipboard().setMimeData(data)
