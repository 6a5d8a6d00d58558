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
from tlsdesk.domain.corpus.articles import ArticleFilter, ArticleFlag, ArticleOrder
from tlsdesk.domain.corpus.imports import Problem
from tlsdesk.domain.wording import comma_separated
from tlsdesk.workspace import Workspace

_JSON_FIELDS = ("id", "title", "published", "lang", "url", "outlet", "text")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "articles", _articles)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--topic", help="default: all topics")
    parser.add_argument("--search", default="", help='words, or a "phrase", that must all occur')
    parser.add_argument("--meaning", metavar="Q", help="the articles nearest to Q, in any language")
    parser.add_argument("--lang", type=comma_separated, default=(), metavar="a,b", help="languages")
    parser.add_argument("--from", dest="start", default="", metavar="D", help="first day")
    parser.add_argument("--to", dest="end", default="", metavar="D", help="last day")
    parser.add_argument("--outlet", metavar="NAME")
    parser.add_argument(
        "--flag",
        action="append",
        default=[],
        choices=[flag.value for flag in ArticleFlag],
        help="may be repeated; all must hold",
    )
    orders = [order.value for order in ArticleOrder]
    parser.add_argument("--sort", choices=orders, default=orders[0], help="default: %(default)s")
    parser.add_argument("--reverse", action="store_true")
    parser.add_argument("--make-topic", metavar="NAME", help="of the articles that are listed")
    parser.add_argument("--json", action="store_true", help="JSON Lines, with the text")

    parser = add_command(commands, "tag", _tag)
    parser.add_argument("file", type=Path, metavar="FILE.jsonl")


def _articles(options: Namespace) -> int:
    """list or search the articles"""
    from tlsdesk.workspace.inputs import typed_day

    period = typed_day(options.start), typed_day(options.end)
    only = ArticleFilter(
        options.lang, *period, options.outlet, tuple(map(ArticleFlag, options.flag))
    )
    topic, search = options.topic, options.search
    with Workspace(options.project) as workspace:
        if options.meaning:
            ids = workspace.search_by_meaning(
                options.meaning, topic, search=search, only=only, progress=show_progress
            )
            clear_progress()
        else:
            order = ArticleOrder(options.sort)
            ids = workspace.article_ids(
                topic, search=search, only=only, order=order, descending=options.reverse
            )
        if options.make_topic is not None:
            workspace.create_topic(options.make_topic, ids, search=search)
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
    from tlsdesk.workspace.tags import tag_file

    status = 0
    for result in tag_file(options.file):
        if isinstance(result, Problem):
            warn(f"failed {result}")
            status = 1
        else:
            print_json(result)
    return status
