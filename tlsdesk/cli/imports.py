"""The commands that bring files in, and give their bytes back."""

from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_json, print_row, print_text, show_progress, warn
from tlsdesk.domain.corpus.imports import FIELDS, Columns
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted
from tlsdesk.workspace import Choices, ImportReport, Workspace, files

_PILE_SHARE = 0.12
_UNDATED_LISTED = 20
_SAMPLE_CHARACTERS = 60
_COLUMN_HELP = f"a table's column, by name or number, for one of {', '.join(FIELDS)}"


@tlsdesk.command("import")
@options.project
@options.paths("paths")
@options.topic(help="put everything in this topic, whatever its path says")
@options.lang(help="take everything to be in this language")
@options.day_order
@click.option("--column", multiple=True, metavar="FIELD=COLUMN", help=_COLUMN_HELP)
@options.flag("--erased-too", help="also bring back articles that were erased from the project")
@options.flag("--preview", help="only show how tables would be read")
@options.as_json(help="print the counts and lists as JSON")
def import_(project: Path, paths: list[Path], preview: bool, as_json: bool, **given: Any) -> int:
    """import files, folders or another project, creating the project if needed"""
    choices = Choices(columns=_columns(given.pop("column")), **given)
    files.check_import(paths, choices)
    if preview:
        return _preview(paths, choices)
    with Workspace(project, create=True) as workspace:
        report = workspace.import_with(paths, choices, show_progress)
        headers = workspace.article_headers(report.undated_ids)
        _offer_stories(workspace, report)
    undated = {article_id: headers[article_id].source for article_id in report.undated_ids}
    (_print_as_json if as_json else _print)(report, undated)
    return 1 if report.failed or (report.skipped and not report.topics) else 0


def _offer_stories(workspace: Workspace, report: ImportReport) -> None:
    """Where a pile went into one topic, and makes up much of it."""
    topics = [topic for topic in workspace.topics() if topic.name in report.topics]
    is_pile = len(topics) == 1 and report.added > _PILE_SHARE * topics[0].article_count
    if is_pile and workspace.holds_several_stories(name := topics[0].name):
        warn(f"{name} holds several stories; `tlsdesk stories --make-topics` parts them")


def _columns(typed: list[str]) -> Columns:
    columns: dict[str, str | int | None] = {}
    for pair in typed:
        field, equals, column = map(str.strip, pair.partition("="))
        if not equals:
            raise InputError(f"'{pair}' is not FIELD=COLUMN, as in text=Body or published=3")
        field = "published" if field.casefold() == "date" else field.casefold()
        columns[field] = int(column) if column.isdecimal() and len(column) < 9 else column or None
    return columns


def _print(report: ImportReport, undated: dict[int, str]) -> None:
    lists = {"conflict": report.conflicts, "skipped": report.skipped, "failed": report.failed}
    for kind, problems in lists.items():
        warn(*(f"{kind} {problem}" for problem in problems))
    for article_id, source in list(undated.items())[:_UNDATED_LISTED]:
        day = report.likely_days.get(article_id)
        warn(f"undated {source} (article {article_id})" + f", perhaps of {day}" * bool(day))
    if len(undated) > _UNDATED_LISTED:
        warn(f"undated: {len(undated) - _UNDATED_LISTED:,} more, which --json lists")
    for article_id, why in report.held.items():
        warn(f"held article {article_id}: {why}; read it in the window, and include it there")
    if report.questions:
        warn("To say how such dates are meant, import again with --day-first or --month-first")
    print_text(report)


def _print_as_json(report: ImportReport, undated: dict[int, str]) -> None:
    counts: tuple[str, ...] = (
        "added",
        "duplicates",
        "copies",
        "updated",
        "ground_truths",
        "keywords",
        "topics",
    )
    counts += ("drafts", "edits", "removed", "waiting_keywords")
    lists = ("failed", "skipped", "conflicts")
    proposed = {i: day.isoformat() for i, day in report.likely_days.items()}
    listed = [{"id": i, "source": at, "proposed": proposed.get(i)} for i, at in undated.items()]
    print_json(
        {name: getattr(report, name) for name in counts}
        | {"undated": listed}
        | {"held": [{"id": i, "cause": why} for i, why in report.held.items()]}
        | {name: [problem._asdict() for problem in getattr(report, name)] for name in lists}
    )


def _preview(paths: list[Path], choices: Choices) -> int:
    previews = files.preview_tables(paths, choices, show_progress)
    if not previews:
        raise InputError("None of these files can be read as a table, with these columns")
    for preview in previews:
        print_row(preview.title, counted(preview.row_count, "row"))
        fields = {at: field for field, at in preview.columns.items()}
        for at, name in enumerate(preview.names):
            sample = next(filter(None, ("".join(row[at : at + 1]) for row in preview.rows)), "")
            print_row(at + 1, name, fields.get(at, "-"), sample[:_SAMPLE_CHARACTERS])
    return 0


@tlsdesk.command()
@options.project
@click.argument("article_id", type=int)
@options.out(help="write its bytes here")
def original(project: Path, article_id: int, out: Path | None) -> None:
    """show where and when an article's source was captured, or write its bytes"""
    with Workspace(project) as workspace:
        if out:
            workspace.export_original(article_id, out)
        capture = workspace.capture(article_id)
    if capture is None:
        raise InputError(f"The original of article {article_id} was not kept")
    print_json({name: getattr(capture, name) for name in ("name", "url", "captured", "sha256")})
