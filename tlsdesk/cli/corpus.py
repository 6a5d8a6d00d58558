"""Commands on articles: articles and tag."""

from argparse import Namespace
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
from tlsdesk.domain.imports import Problem
from tlsdesk.workspace import Workspace

_JSON_FIELDS = ("id", "title", "published", "lang", "url", "outlet", "text")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "articles", _articles)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--topic", help="default: all topics")
    parser.add_argument("--search", default="", help='words, or a "phrase", that must all occur')
    parser.add_argument("--meaning", metavar="Q", help="the articles nearest to Q, in any language")
    parser.add_argument("--json", action="store_true", help="JSON Lines, with the text")

    parser = add_command(commands, "tag", _tag)
    parser.add_argument("file", type=Path, metavar="FILE.jsonl")


def _articles(options: Namespace) -> int:
    """list or search the articles"""
    with Workspace(options.project) as workspace:
        ids = workspace.article_ids(options.topic, search=options.search)
        if options.meaning:
            matching = set(ids)
            near = workspace.search_by_meaning(
                options.meaning, options.topic, progress=show_progress
            )
            ids = [article_id for article_id in near if article_id in matching]
            clear_progress()
        for article_id in ids:
            article = workspace.article(article_id)
            if options.json:
                print_json({name: getattr(article, name) for name in _JSON_FIELDS})
            else:
                published = article.published or "undated"
                print_row(article.id, published, article.lang, article.title)
    return 0


def _tag(options: Namespace) -> int:
    """print the dates that each text of a JSON Lines file names"""
    from tlsdesk.workspace.tagging import tag_file

    status = 0
    for result in tag_file(options.file):
        if isinstance(result, Problem):
            warn(f"failed {result}")
            status = 1
        else:
            print_json(result)
    return status
