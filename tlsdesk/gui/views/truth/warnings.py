"""What a ground truth's entries may need from the analyst."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tlsdesk.domain.timeline.support import Reporting
from tlsdesk.domain.timeline.timelines import Entry, Status


def warnings_for(
    entries: Sequence[Entry], reporting: Mapping[int, Reporting]
) -> dict[int, list[str]]:
    found = {}
    uses = Counter(entry.when for entry in entries if entry.status != Status.REJECTED)
    for entry in entries:
        if entry.status == Status.REJECTED:
            continue
        is_checked = bool(entry.text) and entry.id in reporting
        checks = {
            "Empty entry": not entry.text,
            "Repeated date": uses[entry.when] > 1,
            "Translation not reviewed": entry.unreviewed,
            "A cited sentence is no longer in its article": any(c.lost for c in entry.citations),
            "No support found in the articles": is_checked and not reporting[entry.id].sources,
        }
        if failed := [warning for warning, applies in checks.items() if applies]:
            found[entry.id] = failed
    return found
