"""Set a very long report in parts and join them, since Typst holds all of a document's layout."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from tlsdesk.domain.progress import Progress
from tlsdesk.export.formats.typst_runner import Typeset
from tlsdesk.export.report.content import Dated, Line, Section
from tlsdesk.system.processes import run_in_process

_HEAVIEST_PART = 2400
"""In short lines, each of which takes Typst about 0.14 MB."""
_CHARACTERS_OF_A_LINE = 600
_OPENING: dict[str, Any] = {"summary": [], "briefing": [], "chart": None, "map": None}


def parts_of(sections: Sequence[Section]) -> list[list[Section]]:
    parts: list[list[tuple[Section, Dated, Line]]] = [[]]
    taken = 0.0
    for section, dated, line in _lines(sections):
        if parts[-1] and taken + _weight(line) > _HEAVIEST_PART:
            parts.append([])
            taken = 0
        parts[-1].append((section, dated, line))
        taken += _weight(line)
    return [[_regrouped(list(rows)) for _, rows in groupby(p, lambda r: id(r[0]))] for p in parts]


def _lines(sections: Sequence[Section]) -> Iterator[tuple[Section, Dated, Line]]:
    return ((s, dated, line) for s in sections for dated in s.dates for line in dated.lines)


def _regrouped(rows: Sequence[tuple[Section, Dated, Line]]) -> Section:
    days = (list(group) for _, group in groupby(rows, lambda row: id(row[1])))
    return replace(rows[0][0], dates=[replace(d[0][1], lines=[r[2] for r in d]) for d in days])


def _weight(line: Line) -> float:
    length = len(line.run.text + line.note) + (len(line.original.text) if line.original else 0)
    said = sum(_weight(voice.said) for voice in line.voices if voice.said)
    cited = len(line.sources) + len(line.sides)
    return 1 + length / _CHARACTERS_OF_A_LINE + 0.6 * cited + 0.25 * len(line.voices) + said


def _cited(line: Line) -> set[int]:
    said = (_cited(voice.said) for voice in line.voices if voice.said)
    return {*line.sources, *(side.source for side in line.sides)}.union(*said)


def _typeset(template: str, content: dict[str, Any]) -> bytes:
    """In a process of its own, since only its end gives the memory back. Tags cannot be joined."""
    return Typeset(template, content, is_tagged=False).pdf


def joined(
    template: str, whole: dict[str, Any], parts: Sequence[list[Section]], progress: Progress
) -> bytes:
    """Each part is followed by the sources that it cites, so that its links stay within it."""
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter()
    for number, sections in enumerate(parts):
        content: dict[str, Any] = {**whole, **(_OPENING if number else {}), "sections": sections}
        lines = [line for *_, line in _lines(sections)]
        lines += (line for dated in content["briefing"] for line in dated.lines)
        cited = set[int]().union(*map(_cited, lines))
        content["sources"] = [source for source in whole["sources"] if source.number in cited]
        content["method"] = whole["method"] if number == len(parts) - 1 else None
        content["pages_before"] = len(writer.pages)
        waiting = partial(progress, "Typesetting", number, len(parts))
        part = PdfReader(io.BytesIO(run_in_process(_typeset, (template, content), waiting)))
        if number:
            writer.append(part)
        else:
            writer = PdfWriter(clone_from=part)
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()
