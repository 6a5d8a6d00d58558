"""The Timeline17 format, with nothing added."""

from tlsdesk.export.report import Report

_RULE = "-" * 32


def write_timeline17(report: Report) -> bytes:
    lines = []
    for day, entries in report.timeline.days():
        lines += [day.isoformat(), *(" ".join(entry.text.split()) for entry in entries), _RULE]
    return "".join(f"{line}\n" for line in lines).encode()
