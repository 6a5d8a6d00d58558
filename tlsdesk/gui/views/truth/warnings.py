"""What a ground truth's entries may need from the analyst."""

from collections.abc import Mapping, Sequence

from tlsdesk.domain.reporting import Reporting
from tlsdesk.domain.timelines import Entry, Status


def warnings_for(
    entries: Sequence[Entry], reporting: Mapping[int, Reporting]
) -> dict[int, list[str]]:
    found, seen = {}, set()
    for entry in entries:
        if entry.status == Status.REJECTED:
            continue
        is_surveyed = bool(entry.text) and entry.id in reporting
        checks = {
            "Empty entry": not entry.text,
            "Repeated date": entry.when in seen,
            "Translation not reviewed": entry.unreviewed,
            "A cited sentence is no longer in its article": any(c.lost for c in entry.citations),
            "No support found in the articles": is_surveyed and not reporting[entry.id].sources,
        }
        seen.add(entry.when)
        if failed := [warning for warning, applies in checks.items() if applies]:
            found[entry.id] = failed
    return found
