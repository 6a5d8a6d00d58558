"""Commands on the network: collect and offline."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_json, print_row, print_text, show_progress, warn
from tlsdesk.domain.corpus.collections import CollectPlan, CollectReport, Task
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import find_language
from tlsdesk.domain.wording import comma_separated, counted
from tlsdesk.workspace import Workspace, web

_ADDRESS_OPTIONS = {"feed", "url", "urls", "wayback"}
_LOGGED = ("finished", "outcome", "kind", "lang", "first", "last", "title", "url", "detail")


@tlsdesk.command()
@click.argument("state", type=click.Choice(["on", "off"]), required=False)
def offline(state: str | None) -> None:
    """show or set the switch that forbids all use of the network on this machine"""
    if state:
        web.set_offline(state == "on")
    print_row("on" if web.is_offline() else "off")


@tlsdesk.command(exclusive=("--plan", "--resume", "--discard", "--log"))
@options.project
@options.topic(help="it is made if the project lacks it")
@options.lang(metavar="a,b", help="to search in; default: the topic's languages")
@click.option("--keywords", multiple=True, metavar='"[L=]a,b,-c"', help="default: the topic's")
@options.period
@options.number("--budget", help="the most articles for each language")
@click.option("--match", type=options.one_of(["all", "any"]), help="of the keywords")
@options.flag("--google", default=None, help="search, beside feeds or addresses")
@options.flag("--gdelt", default=None, help="search GDELT, with English keywords, and not Google")
@click.option("--feed", multiple=True, metavar="URL...", help="RSS or Atom")
@click.option("--url", multiple=True, metavar="URL...", help="articles")
@click.option(
    "--urls",
    type=options.PATH_OR_NAME,
    multiple=True,
    metavar="FILE...",
    help="lists of addresses; - is standard input",
)
@options.flag("--wayback", default=None, help="look dead links up in the Wayback Machine")
@options.flag("--repeat", default=None, help="the last search and feeds, from where they ended")
@options.flag("--plan", help="print what would be sent, and send nothing")
@options.flag("--resume", help="go on with the queue")
@options.flag("--discard", help="empty the queue")
@options.flag("--log", help="print what came of each search, feed and page")
@options.as_json()
def collect(project: Path, topic: str | None, as_json: bool, **named: Any) -> int:
    """search Google News or GDELT, or read feeds or addresses; this uses the network"""
    [action] = [name for name in ("plan", "resume", "discard", "log") if named.pop(name)] or [""]
    given = {name: value for name, value in named.items() if value not in (None, ())}
    if action in ("resume", "discard", "log"):
        if given:
            raise InputError("--resume, --discard and --log take only --topic and --json")
        return _use_queue(project, topic, action, as_json=as_json)
    if "repeat" in given:
        if len(given) > 1:
            raise InputError("--repeat takes only --topic, --plan and --json")
        return _use_queue(project, topic, action or "repeat", as_json=as_json)
    request = _request(given)
    # Planned first, so that a faulty request leaves no empty project behind.
    with Workspace(project if project.exists() else None) as workspace:
        if topic is None and not workspace.topics():
            topic = project.stem
        plan = workspace.plan_collection(request, topic)
    if action == "plan":
        _print_plan(plan, as_json=as_json)
        return 0
    web.require_network()
    with Workspace(project, create=True) as workspace:
        report = workspace.collect(plan.request, plan.topic, progress=show_progress)
    return _print_report(report, as_json=as_json)


def _use_queue(project: Path, topic: str | None, action: str, *, as_json: bool) -> int:
    with Workspace(project) as workspace:
        if action in ("resume", "repeat"):
            go_on = (
                workspace.resume_collection if action == "resume" else workspace.repeat_collection
            )
            return _print_report(go_on(topic, progress=show_progress), as_json=as_json)
        if action == "plan":
            _print_plan(workspace.plan_repeat(topic), as_json=as_json)
        elif action == "discard":
            workspace.discard_collection(topic)
        else:
            for task in workspace.collection_log(topic):
                _print_task(task, as_json=as_json)
    return 0


def _request(given: dict[str, Any]) -> web.CollectRequest:
    def typed(addresses: Sequence[str]) -> tuple[str, ...]:
        return tuple(url if "://" in url else f"https://{url}" for url in addresses)

    urls = typed(given.get("url", ()))
    for name in given.get("urls", ()):
        found = web.read_urls(sys.stdin.read()) if name == "-" else web.read_url_file(Path(name))
        warn(*(f"skipped: {cause}" for cause in found.unread))
        if not found.urls:
            raise InputError(f"{name}: the list holds no address")
        urls += found.urls
    if len(sources := given.keys() & set(web.SearchSource)) > 1:
        raise InputError("--google cannot be used with --gdelt; search one and then the other")
    searches = sources or not given.keys() & _ADDRESS_OPTIONS
    if not searches and given.keys() - _ADDRESS_OPTIONS:
        raise InputError(
            "--lang, --keywords, --from, --to, --budget and --match are for a search; "
            "add --google or --gdelt to search too"
        )
    search = _search(given) if searches else None
    return web.CollectRequest(search, typed(given.get("feed", ())), urls, "wayback" in given)


def _search(given: dict[str, Any]) -> web.NewsSearch:
    keywords: dict[str, tuple[str, ...]] = dict.fromkeys(comma_separated(given.get("lang", "")), ())
    for typed in given.get("keywords", ()):
        lang, equals, phrases = typed.partition("=")
        if not (equals and find_language(lang)):
            lang, phrases = "", typed
        keywords[lang] = keywords.get(lang, ()) + comma_separated(phrases)
    first, last, budget, match = map(given.get, ("start", "end", "budget", "match"))
    source = web.SearchSource.GDELT if "gdelt" in given else web.SearchSource.GOOGLE
    return web.NewsSearch(keywords, first, last, budget, match and match == "any", source)


def _print_plan(plan: CollectPlan, *, as_json: bool) -> None:
    records = [
        *({"kind": "search", **query._asdict()} for query in plan.queries),
        *({"kind": "feed", "url": url} for url in plan.request.feeds),
        *({"kind": "page", "url": url} for url in plan.request.urls),
        *({"kind": "dead link", "url": url} for url in plan.dead_links),
    ]
    for record in records:
        print_json(record) if as_json else print_row(*record.values())
    warn(f"{plan}. Nothing was sent.")


def _print_task(task: Task, *, as_json: bool) -> None:
    if as_json:
        print_json({name: getattr(task, name) for name in (*_LOGGED, "article_id")})
    else:
        print_row(*(getattr(task, name) or "" for name in _LOGGED))


def _print_report(report: CollectReport, *, as_json: bool) -> int:
    print_json(vars(report)) if as_json else print_text(report)
    if report.needs_consent:
        warn("--gdelt searches GDELT instead, which gives the publishers' own addresses")
    if report.has_failures:
        left = f"; --resume tries {counted(report.resumable, 'item')} again"
        warn(f"--log gives the causes{left if report.resumable else ''}")
    return int(report.has_failures)
