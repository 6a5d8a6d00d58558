"""What a ground truth's entries may need from the analyst."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tlsdesk.domain.timeline.support import Doubt, Reporting, Verdict
from tlsdesk.domain.timeline.timelines import Entry, Status
from tlsdesk.gui.widgets.entries.captions import verdict_of


def warnings_for(
    entries: Sequence[Entry], reporting: Mapping[int, Reporting]
) -> dict[int, list[str]]:
    found = {}
    uses = Counter((e.when, e.text.casefold()) for e in entries if e.status != Status.REJECTED)
    for entry in entries:
        if entry.status == Status.REJECTED:
            continue
        checks = {
            "Empty entry": not entry.text,
            "Repeated entry": uses[entry.when, entry.text.casefold()] > 1,
            "Translation not reviewed": entry.unreviewed,
            "A cited sentence is no longer in its article": any(c.lost for c in entry.citations),
        }
        if entry.text and (checked := reporting.get(entry.id)):
            # A citation is the analyst's word, and it takes a sentence that differs to question it.
            differs = checked.doubt not in (Doubt.NONE, Doubt.PARTIAL)
            is_cited = any(not citation.lost for citation in entry.citations)
            is_unsure = checked.verdict != Verdict.SUPPORTED and not is_cited
            checks[verdict_of(checked)] = differs or is_unsure
        if failed := [warning for warning, applies in checks.items() if applies]:
            found[entry.id] = failed
    return found
