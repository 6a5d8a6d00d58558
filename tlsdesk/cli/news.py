"""The command that says what an import added to each timeline."""

from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_json, print_row, print_text, show_progress, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.timeline.news import KINDS
from tlsdesk.domain.wording import counted, one_line
from tlsdesk.workspace import News, NewsItem, Status, Workspace, files


@tlsdesk.command()
@options.project
@options.topic(help="default: all topics")
@options.day("--since", help="all imports made from this day on")
@options.number("--timeline", metavar="ID", help="as `timelines` lists it")
@options.outs()
@options.as_json(help="print JSON Lines, one for each change")
def news(
    project: Path, topic: str | None, since: date | None, out: list[Path], **given: Any
) -> None:
    """say what the latest import added to each timeline"""
    for path in out:
        files.check_export(path)
    with Workspace(project) as workspace:
        runs = None if given["timeline"] is None else workspace.runs(given["timeline"])
        topic = topic or (runs and runs[0].topic) or None
        found = workspace.news(topic, since=since, progress=show_progress)
        found = [each for each in found if not runs or each.timeline.id == runs[0].id]
        if not found:
            warn("No timeline's topic has gained articles since its first ones.")
        for each in found:
            (_print_as_json if given["as_json"] else _print)(each)
        if out:
            _export(workspace, found, out)


def _export(workspace: Workspace, found: list[News], out: list[Path]) -> None:
    updates = [n.as_update() for n in found if any(i.status != Status.REJECTED for i in n.items)]
    if len(updates) > 1:
        ids = ", ".join(str(update.id) for update in updates)
        raise InputError(f"Several timelines have news; choose from {ids} with --timeline")
    if not updates:
        warn("There is no update to write.")
    for path in out if updates else ():
        workspace.export(updates[0], path, progress=show_progress)


def _print(news: News) -> None:
    held, source = news.timeline, counted(news.article_count, "new article")
    name = f"{held.topic}, {held.name or held.kind} in {held.lang} (timeline {held.id})"
    print_text(one_line(f"{name}: {news} from {source}"))
    for item in news.items:
        lines = (entry.text for entry in (item.entry, item.rival) if entry)
        kind = KINDS[item.kind] + f", {item.status}" * (item.status != Status.PROPOSED)
        print_row(item.entry.when.iso, kind, item.summary, *lines)


def _print_as_json(news: News) -> None:
    for item in news.items:
        print_json({"topic": news.timeline.topic, "timeline": news.timeline.id} | _record(item))


def _record(item: NewsItem) -> dict[str, object]:
    old, new = item.figures or (None, None)
    sources = [
        {"outlet": a.outlet, "title": a.title, "published": a.published} | asdict(a.citation)
        for a in item.accounts
    ]
    return {
        "kind": item.kind,
        "date": item.entry.day,
        "text": item.entry.text,
        "lang": item.entry.lang,
        "status": item.status,
        "figure": old and new and {"of": old.toll, "was": old.value, "now": new.value},
        "sources": [{key: value for key, value in s.items() if key != "lost"} for s in sources],
    }
