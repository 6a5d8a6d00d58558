"""Say that translations are rough or missing, with the remedy one click away."""

from collections.abc import Iterable, Sequence
from functools import partial

from tlsdesk.domain.models import ROUGH, argos_pair, is_rough
from tlsdesk.domain.timeline.timelines import Entry
from tlsdesk.gui.app.desk import Desk, Message


def translation_notice(
    desk: Desk, entries: Iterable[Entry], lang: str, notices: Sequence[str] = ()
) -> Message:
    lacking = {e.translated_from if is_rough(e.translated_by) else e.lang: e for e in entries}
    lacking.pop(lang, None)
    said = list(notices)
    if any(is_rough(e.translated_by) for e in lacking.values()) and ROUGH not in " ".join(said):
        said.append(ROUGH)
    pairs = list(filter(None, (argos_pair(source, lang) for source in sorted(lacking))))
    download = partial(desk.models.install, pairs, download=True) if pairs else None
    return Message(" ".join(said), "notice", "", download, "Download Argos packages")
