"""Commands on the network: collect and offline."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict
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
from tlsdesk.domain.corpus.collections import (
    CollectPlan,
    CollectReport,
    CollectRequest,
    NewsSearch,
    Task,
)
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import find_language
from tlsdesk.domain.wording import comma_separated, counted
from tlsdesk.workspace import Workspace
from tlsdesk.workspace.web import is_offline, require_network, set_offline

_SEARCH_OPTIONS = ("google", "lang", "keywords", "start", "end", "budget", "match")
_ADDRESS_OPTIONS = ("feed", "url", "urls")
_LOGGED = ("finished", "outcome", "kind", "lang", "first", "last", "title", "url", "detail")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "collect", _collect)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--topic", help="it is made if the project lacks it")
    option = parser.add_argument_group("Google News, the default source").add_argument
    option("--lang", metavar="a,b", help="default: the topic's languages")
    option("--keywords", action="append", metavar='"[L=]a,b,-c"', help="default: the topic's")
    option("--from", dest="start", metavar="DATE")
    option("--to", dest="end", metavar="DATE")
    option("--budget", type=int, metavar="N", help="the most articles for each language")
    option("--match", choices=("all", "any"), help="how many keywords an article must have")
    option("--google", action="store_const", const=True, help="search, beside feeds or addresses")
    option = parser.add_argument_group("other sources").add_argument
    option("--feed", action="extend", nargs="+", metavar="URL", help="RSS or Atom")
    option("--url", action="extend", nargs="+", metavar="URL", help="an article")
    option("--urls", action="extend", nargs="+", metavar="FILE", help="a list; - is standard input")
    option = parser.add_mutually_exclusive_group().add_argument
    option("--plan", action="store_true", help="print what would be sent, and send nothing")
    option("--resume", action="store_true", help="go on with the queue")
    option("--discard", action="store_true", help="empty the queue")
    option("--log", action="store_true", help="print what came of each search, feed and page")
    parser.add_argument("--json", action="store_true", help="print JSON Lines")

    parser = add_command(commands, "offline", _offline)
    parser.add_argument("state", nargs="?", choices=("on", "off"))


def _offline(options: Namespace) -> int:
    """show or set the switch that forbids all use of the network on this machine"""
    if options.state:
        set_offline(options.state == "on")
    print("on" if is_offline() else "off")
    return 0


def _collect(options: Namespace) -> int:
    """search Google News, or read feeds or a list of addresses; this uses the network"""
    if options.resume or options.discard or options.log:
        return _use_queue(options)
    request = _request(options)
    # Planned first, so that a faulty request leaves no empty project behind.
    is_new = not options.project.exists()
    with Workspace(None if is_new else options.project) as workspace:
        topic = options.topic
        if topic is None and not workspace.topics():
            topic = options.project.stem
        plan = workspace.plan_collection(request, topic)
    if options.plan:
        _print_plan(plan, as_json=options.json)
        return 0
    require_network()
    with Workspace(options.project, create=True) as workspace:
        report = workspace.collect(plan.request, plan.topic, progress=show_progress)
    return _print_report(report, as_json=options.json)


def _use_queue(options: Namespace) -> int:
    if _has_any(options, (*_SEARCH_OPTIONS, *_ADDRESS_OPTIONS)):
        raise InputError("--resume, --discard and --log take only --topic and --json")
    with Workspace(options.project) as workspace:
        if options.resume:
            report = workspace.resume_collection(options.topic, progress=show_progress)
            return _print_report(report, as_json=options.json)
        if options.discard:
            workspace.discard_collection(options.topic)
        else:
            for task in workspace.collection_log(options.topic):
                _print_task(task, as_json=options.json)
    return 0


def _has_any(options: Namespace, names: Sequence[str]) -> bool:
    return any(getattr(options, name) is not None for name in names)


def _request(options: Namespace) -> CollectRequest:
    from tlsdesk.workspace.web import read_url_file, read_urls

    def typed(addresses: Sequence[str] | None) -> list[str]:
        return [url if "://" in url else f"https://{url}" for url in addresses or ()]

    urls = typed(options.url)
    for name in options.urls or ():
        found = read_urls(sys.stdin.read()) if name == "-" else read_url_file(Path(name))
        for cause in found.unread:
            warn(f"skipped: {cause}")
        if not found.urls:
            raise InputError(f"{name}: the list holds no address")
        urls += found.urls
    has_addresses = _has_any(options, _ADDRESS_OPTIONS)
    if has_addresses and _has_any(options, _SEARCH_OPTIONS) and not options.google:
        raise InputError(
            "--lang, --keywords, --from, --to, --budget and --match are for Google News; "
            "add --google to search it too"
        )
    search = _search(options) if options.google or not has_addresses else None
    return CollectRequest(search, tuple(typed(options.feed)), tuple(urls))


def _search(options: Namespace) -> NewsSearch:
    from tlsdesk.workspace.inputs import typed_day

    keywords: dict[str, tuple[str, ...]] = dict.fromkeys(comma_separated(options.lang or ""), ())
    for given in options.keywords or ():
        lang, equals, phrases = given.partition("=")
        if not (equals and find_language(lang)):
            lang, phrases = "", given
        keywords[lang] = keywords.get(lang, ()) + comma_separated(phrases)
    return NewsSearch(
        keywords,
        typed_day(options.start or ""),
        typed_day(options.end or ""),
        options.budget,
        options.match and options.match == "any",
    )


def _print_plan(plan: CollectPlan, *, as_json: bool) -> None:
    records = [
        *({"kind": "search", **query._asdict()} for query in plan.queries),
        *({"kind": "feed", "url": url} for url in plan.request.feeds),
        *({"kind": "page", "url": url} for url in plan.request.urls),
    ]
    for record in records:
        print_json(record) if as_json else print_row(*record.values())
    warn(f"{plan}. Nothing was sent.")


def _print_task(task: Task, *, as_json: bool) -> None:
    record = asdict(task)
    if as_json:
        print_json({name: record[name] for name in (*_LOGGED, "article_id")})
    else:
        print_row(*(record[name] or "" for name in _LOGGED))


def _print_report(report: CollectReport, *, as_json: bool) -> int:
    clear_progress()
    print_json(vars(report)) if as_json else print(report)
    if report.has_failures:
        left = f"; --resume tries {counted(report.resumable, 'item')} again"
        warn(f"--log gives the causes{left if report.resumable else ''}")
    return int(report.has_failures)
