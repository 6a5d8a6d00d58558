"""The commands that bring files in, and give their bytes back."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tlsdesk.cli.terminal import (
    Commands,
    add_command,
    clear_progress,
    print_json,
    print_row,
    show_progress,
    warn,
)
from tlsdesk.domain.corpus.imports import FIELDS, Choices, Columns, ImportReport
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted
from tlsdesk.workspace import Workspace

_UNDATED_LISTED = 20
_SAMPLE_CHARACTERS = 60


def add_day_order_options(parser: ArgumentParser) -> None:
    order = parser.add_mutually_exclusive_group()
    for name, day_first, reading in (("day", True, "1 February"), ("month", False, "2 January")):
        order.add_argument(
            f"--{name}-first",
            dest="day_first",
            action="store_const",
            const=day_first,
            help=f"read 01/02/2011 as {reading}, unless the file shows otherwise",
        )


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "import", _import)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    parser.add_argument("--topic", help="put everything in this topic, whatever its path says")
    parser.add_argument("--lang", help="take everything to be in this language")
    add_day_order_options(parser)
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="FIELD=COLUMN",
        help=f"a table's column, by name or number, for one of {', '.join(FIELDS)}",
    )
    parser.add_argument("--preview", action="store_true", help="only show how tables would be read")
    parser.add_argument("--json", action="store_true", help="print the counts and lists as JSON")

    parser = add_command(commands, "original", _original)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("article", type=int, metavar="ARTICLE_ID")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write its bytes here")


def _import(options: Namespace) -> int:
    """import files, folders or another project, creating the project if needed"""
    from tlsdesk.workspace.files import check_import

    choices = Choices(options.topic, options.lang, options.day_first, _columns(options.column))
    check_import(options.paths, choices)
    if options.preview:
        return _preview(options.paths, choices)
    with Workspace(options.project, create=True) as workspace:
        report = workspace.import_with(options.paths, choices, show_progress)
        headers = workspace.article_headers(report.undated_ids)
    undated = {article_id: headers[article_id].source for article_id in report.undated_ids}
    clear_progress()
    (_print_as_json if options.json else _print)(report, undated)
    return 1 if report.failed or (report.skipped and not report.topics) else 0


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
        for problem in problems:
            warn(f"{kind} {problem}")
    for article_id, source in list(undated.items())[:_UNDATED_LISTED]:
        warn(f"undated {source} (article {article_id})")
    if len(undated) > _UNDATED_LISTED:
        warn(f"undated: {len(undated) - _UNDATED_LISTED:,} more, which --json lists")
    for article_id, why in report.held.items():
        warn(f"held article {article_id}: {why}; read it in the window, and include it there")
    if report.questions:
        warn("To say how such dates are meant, import again with --day-first or --month-first")
    print(report)


def _print_as_json(report: ImportReport, undated: dict[int, str]) -> None:
    counts = ("added", "duplicates", "copies", "updated", "ground_truths", "keywords", "topics")
    lists = ("failed", "skipped", "conflicts")
    print_json(
        {name: getattr(report, name) for name in counts}
        | {"undated": [{"id": i, "source": source} for i, source in undated.items()]}
        | {"held": [{"id": i, "cause": why} for i, why in report.held.items()]}
        | {name: [problem._asdict() for problem in getattr(report, name)] for name in lists}
    )


def _preview(paths: list[Path], choices: Choices) -> int:
    from tlsdesk.workspace.files import preview_tables

    previews = preview_tables(paths, choices, show_progress)
    if not previews:
        raise InputError("None of these files can be read as a table, with these columns")
    for preview in previews:
        print_row(preview.title, counted(preview.row_count, "row"))
        fields = {at: field for field, at in preview.columns.items()}
        for at, name in enumerate(preview.names):
            sample = next(filter(None, ("".join(row[at : at + 1]) for row in preview.rows)), "")
            print_row(at + 1, name, fields.get(at, "-"), sample[:_SAMPLE_CHARACTERS])
    return 0


def _original(options: Namespace) -> int:
    """show where and when an article's source was captured, or write its bytes"""
    with Workspace(options.project) as workspace:
        if options.out:
            workspace.export_original(options.article, options.out)
        capture = workspace.capture(options.article)
    if capture is None:
        raise InputError(f"The original of article {options.article} was not kept")
    print_json({name: getattr(capture, name) for name in ("name", "url", "captured", "sha256")})
    return 0
