"""Commands on articles: articles and tag."""

from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_json, print_row, show_progress, warn
from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.workspace import ArticleFilter, ArticleFlag, ArticleOrder, Workspace

_JSON_FIELDS = ("id", "title", "published", "lang", "url", "outlet", "text")


@tlsdesk.command()
@options.project
@options.topic(help="default: all topics")
@click.option("--search", default="", metavar="Q", help='words, "phrases", OR, (brackets), -word')
@click.option("--meaning", metavar="Q", help="the articles nearest to Q, in any language")
@options.listing("--lang", "langs", help="languages")
@options.period
@click.option("--outlet", metavar="NAME")
@options.number("--import", "import_id", metavar="ID", help="as `imports` lists it")
@click.option("--flag", type=options.one_of(ArticleFlag), multiple=True, help="all must hold")
@click.option("--sort", type=options.one_of(ArticleOrder), default="published", show_default=True)
@options.flag("--reverse")
@click.option("--make-topic", metavar="NAME", help="of the articles that are listed")
@options.as_json(help="print JSON Lines, with the text")
def articles(project: Path, topic: str | None, search: str, as_json: bool, **given: Any) -> None:
    """list or search the articles"""
    flags, order = tuple(map(ArticleFlag, given["flag"])), ArticleOrder(given["sort"])
    narrowing = ("langs", "start", "end", "outlet", "import_id")
    only = ArticleFilter(flags=flags, **{name: given[name] for name in narrowing})
    with Workspace(project) as workspace:
        if given["meaning"]:
            ids = workspace.search_by_meaning(
                given["meaning"], topic, search=search, only=only, progress=show_progress
            )
        else:
            ids = workspace.article_ids(
                topic,
                search=search,
                only=only,
                order=order,
                descending=given["reverse"],
                progress=show_progress,
            )
        if given["make_topic"] is not None:
            workspace.create_topic(given["make_topic"], ids, search=search)
        warn(*workspace.spelling_notes(search, topic))
        for article in map(workspace.article, ids):
            more = {"snippet": workspace.snippet(article.id, search, topic).text} if search else {}
            if as_json:
                print_json({name: getattr(article, name) for name in _JSON_FIELDS} | more)
            else:
                published = article.published or "undated"
                print_row(article.id, published, article.lang, article.title, *more.values())


@tlsdesk.command()
@click.argument("file", type=options.PATH, metavar="FILE.jsonl")
def tag(file: Path) -> int:
    """print the dates that each text of a JSON Lines file names"""
    from tlsdesk.workspace.tags import tag_file

    status = 0
    for result in tag_file(file):
        if isinstance(result, Problem):
            warn(f"failed {result}")
            status = 1
        else:
            print_json(result)
    return status
