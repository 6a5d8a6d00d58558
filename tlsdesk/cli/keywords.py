"""The keywords and topics commands."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tlsdesk.cli.terminal import Commands, add_command, print_json, print_row, show_progress, warn
from tlsdesk.domain.corpus.keywords import Keyword, KeywordSource, keyword_language, typed_keywords
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import comma_separated
from tlsdesk.workspace import Workspace

_LISTS = {
    "set": "replace the keywords in --lang; -word is an exclusion",
    "add": "add keywords in --lang",
    "exclude": "add exclusions in --lang",
    "remove": "remove keywords or exclusions in --lang",
}


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "keywords", _keywords)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--topic", help="needed when the project has several")
    parser.add_argument("--lang", metavar="L", help="default: every language")
    _add_changes(parser)
    parser.add_argument("--json", action="store_true", help="JSON Lines")

    parser = add_command(commands, "topics", _topics)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    change = parser.add_mutually_exclusive_group()
    change.add_argument(
        "--create", metavar="NAME", help="an empty topic, and the project if need be"
    )
    change.add_argument("--rename", nargs=2, metavar=("OLD", "NEW"))
    change.add_argument("--delete", metavar="NAME", help="with its timelines; its articles stay")


def _add_changes(parser: ArgumentParser) -> None:
    change = parser.add_mutually_exclusive_group()
    for name, what in _LISTS.items():
        change.add_argument(f"--{name}", metavar="a,b", help=what)
    change.add_argument(
        "--suggest", type=int, nargs="?", const=10, metavar="N", help="by SGRank; default: 10"
    )
    change.add_argument(
        "--propose",
        type=comma_separated,
        nargs="?",
        const=(),
        metavar="a,b",
        help="add the keywords in these languages, for review; default: the topic's",
    )
    change.add_argument("--accept", action="store_true", help="the proposals, or those in --lang")
    parser.add_argument(
        "--source",
        choices=[source.value for source in KeywordSource],
        help="of suggestions; default: the ground truth if there is one",
    )


def _keywords(options: Namespace) -> int:
    """show, set, suggest and translate a topic's keywords"""
    lang = None if options.lang is None else keyword_language(options.lang)
    if options.source and options.suggest is None:
        raise InputError("--source goes with --suggest")
    with Workspace(options.project) as workspace:
        if options.suggest is not None:
            _suggest(workspace, options, lang)
            return 0
        _change(workspace, options, lang)
        counts = workspace.keyword_counts(options.topic).keywords
        for keyword in sorted(counts, key=lambda keyword: keyword.lang):
            if lang in (None, keyword.lang):
                _print(keyword, counts[keyword].in_language, as_json=options.json)
    return 0


def _change(workspace: Workspace, options: Namespace, lang: str | None) -> None:
    topic, own = options.topic, lang or ""
    if options.set is not None:
        workspace.set_keywords(typed_keywords(options.set, own), own, topic)
    elif options.add is not None:
        workspace.add_keywords(typed_keywords(options.add, own), topic)
    elif options.exclude is not None:
        typed = typed_keywords(options.exclude, own)
        workspace.add_keywords([Keyword(k.phrase, own, excludes=True) for k in typed], topic)
    elif options.remove is not None:
        workspace.remove_keywords(typed_keywords(options.remove, own), topic)
    elif options.accept:
        held = workspace.keywords(topic)
        workspace.accept_keywords(
            [k for k in held if k.unreviewed and lang in (None, k.lang)], topic
        )
    elif options.propose is not None:
        langs = options.propose or comma_separated(own)
        found = workspace.propose_keywords(langs, topic, progress=show_progress)
        workspace.add_keywords(found.keywords, topic)
        for notice in found.notices:
            warn(notice)


def _suggest(workspace: Workspace, options: Namespace, lang: str | None) -> None:
    source = KeywordSource(options.source) if options.source else None
    langs = [lang] if lang else workspace.keyword_languages(options.topic, source)
    if not langs:
        raise InputError("The topic has nothing to suggest keywords from; import some articles")
    for each in langs:
        found = workspace.suggest_keywords(each, options.topic, source=source, most=options.suggest)
        for phrase, matches in found.phrases.items():
            _print(
                Keyword(phrase, each, unreviewed=True), matches.in_language, as_json=options.json
            )


def _print(keyword: Keyword, articles: int, *, as_json: bool) -> None:
    if as_json:
        fields = ("lang", "phrase", "excludes", "unreviewed")
        print_json({name: getattr(keyword, name) for name in fields} | {"articles": articles})
    else:
        print_row(keyword.lang or "all", keyword, articles, *["unreviewed"] * keyword.unreviewed)


def _topics(options: Namespace) -> int:
    """list, create, rename or delete topics"""
    with Workspace(options.project, create=options.create is not None) as workspace:
        if options.create is not None:
            workspace.create_topic(options.create)
        elif options.rename:
            workspace.rename_topic(*options.rename)
        elif options.delete is not None:
            workspace.delete_topic(options.delete)
        for topic in workspace.topics():
            print_row(topic.name, topic.article_count, " ".join(topic.articles_by_language))
    return 0
