"""A report in Markdown, as CommonMark and GitHub read it."""

import re
from collections.abc import Iterable, Iterator

from tlsdesk.export.report.content import Content, Dated, Line, Source
from tlsdesk.export.report.method_note import method_note
from tlsdesk.export.report.report import Report
from tlsdesk.export.report.wording import Wording

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~$&!@^]|^[-+=]|:(?=//|\w+:)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def write_markdown(report: Report) -> bytes:
    return ("\n\n".join(filter(None, _blocks(Content(report)))) + "\n").encode()


def _blocks(content: Content) -> Iterator[str]:
    head, words = content.title_block(), content.words
    handling = head.handling and f"**{_escaped(head.handling)}**"
    yield handling
    yield f"# {_escaped(head.title)}"
    yield _escaped(f"{words['timeline']} · {head.kind} · {head.period}")
    yield _facts(head.facts)
    yield head.remark and f"*{head.remark}*"
    if summary := content.summary():
        yield f"## {words['summary']}"
        yield from (_escaped(paragraph.text) for paragraph in summary)
    if briefing := content.briefing():
        yield f"## {words['briefing']}"
        yield f"*{words['briefing_note']}*"
        yield from _dates(briefing, words)
    yield f"## {words['timeline']}"
    for section in content.sections():
        yield f"### {_escaped(section.heading)}"
        yield from _dates(section.dates, words)
    if sources := content.sources():
        yield f"## {words['sources']}"
        yield "\n".join(map(_source, sources))
    if note := method_note(content):
        yield from (f"## {words['method']}", note.text, _facts(note.facts))
    yield handling


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def _facts(facts: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- **{name}** {_escaped(value)}" for name, value in facts)


def _dates(dates: Iterable[Dated], words: Wording) -> Iterator[str]:
    for dated in dates:
        yield f"**{_escaped(dated.date)}**"
        yield "\n".join(_item(line, words) for line in dated.lines)


def _item(line: Line, words: Wording) -> str:
    differences = "".join(f"{said} [{number}]" for said, number in line.differences)
    parts = [
        _escaped(line.run.text + line.cited),
        _escaped(f"{words['original']}: {line.original.text}") if line.original else "",
        line.remarks and f"*{_escaped(line.remarks)}*",
        differences and _escaped(f"{words['differ']}: {differences}"),
        line.note and _escaped(f"{words['note']}: {line.note}"),
    ]
    return "- " + "  \n  ".join(filter(None, parts))


def _source(source: Source) -> str:
    link = source.url and f" <{source.url}>"
    digest = source.sha256 and f" · SHA-256 `{source.sha256}`"
    return f"{source.number}. {_escaped(str(source))}{link}{digest}"
