"""The keywords and topics commands."""

from pathlib import Path
from typing import Any

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import tlsdesk
from tlsdesk.cli.terminal import print_json, print_row, show_progress, warn
from tlsdesk.domain.corpus.keywords import KeywordSource, keyword_language, typed_keywords
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import comma_separated
from tlsdesk.workspace import Keyword, Workspace

_CHANGES = ("--set", "--add", "--exclude", "--remove", "--suggest", "--propose", "--accept")
_PROPOSE_HELP = "add the keywords in these languages, for review; default: the topic's"
_SOURCE_HELP = "of suggestions; default: the ground truth if there is one"


@tlsdesk.command(exclusive=_CHANGES)
@options.project
@options.topic()
@options.lang(help="default: every language")
@click.option("--set", metavar="a,b", help="replace the keywords in --lang; -word is an exclusion")
@click.option("--add", metavar="a,b", help="add keywords in --lang")
@click.option("--exclude", metavar="a,b", help="add exclusions in --lang")
@click.option("--remove", metavar="a,b", help="remove keywords or exclusions in --lang")
@options.number("--suggest", is_flag=False, flag_value=10, metavar="[N]", help="default: 10")
@click.option("--source", type=options.one_of(KeywordSource), help=_SOURCE_HELP)
@click.option("--propose", is_flag=False, flag_value="", metavar="[a,b]", help=_PROPOSE_HELP)
@options.flag("--accept", help="the proposals, or those in --lang")
@options.as_json()
def keywords(
    project: Path, topic: str | None, lang: str | None, as_json: bool, **given: Any
) -> None:
    """show, set, suggest and translate a topic's keywords"""
    lang = lang and keyword_language(lang)
    most, source = given["suggest"], given["source"] and KeywordSource(given["source"])
    if source and most is None:
        raise InputError("--source goes with --suggest")
    with Workspace(project) as workspace:
        if most is None:
            _change(workspace, topic, lang, given)
            counts = workspace.keyword_counts(topic).keywords
            for keyword in sorted(counts, key=lambda keyword: keyword.lang):
                if lang in (None, keyword.lang):
                    _print(keyword, counts[keyword].in_language, as_json=as_json)
                    warn(*workspace.spelling_notes(keyword, topic))
        elif langs := [lang] if lang else workspace.keyword_languages(topic, source):
            for each in langs:
                found = workspace.suggest_keywords(each, topic, source=source, most=most)
                for phrase, matches in found.phrases.items():
                    keyword = Keyword(phrase, each, unreviewed=True)
                    _print(keyword, matches.in_language, as_json=as_json)
        else:
            raise InputError("The topic has nothing to suggest keywords from; import some articles")


def _change(
    workspace: Workspace, topic: str | None, lang: str | None, given: dict[str, Any]
) -> None:
    own = lang or ""
    if given["set"] is not None:
        workspace.set_keywords(typed_keywords(given["set"], own), own, topic)
    elif given["add"] is not None:
        workspace.add_keywords(typed_keywords(given["add"], own), topic)
    elif given["exclude"] is not None:
        typed = typed_keywords(given["exclude"], own)
        workspace.add_keywords([Keyword(k.phrase, own, excludes=True) for k in typed], topic)
    elif given["remove"] is not None:
        workspace.remove_keywords(typed_keywords(given["remove"], own), topic)
    elif given["accept"]:
        held = [k for k in workspace.keywords(topic) if k.unreviewed and lang in (None, k.lang)]
        workspace.accept_keywords(held, topic)
    elif given["propose"] is not None:
        langs = comma_separated(given["propose"]) or comma_separated(own)
        found = workspace.propose_keywords(langs, topic, progress=show_progress)
        workspace.add_keywords(found.keywords, topic)
        warn(*found.notices)


def _print(keyword: Keyword, articles: int, *, as_json: bool) -> None:
    if as_json:
        fields = ("lang", "phrase", "excludes", "unreviewed")
        print_json({name: getattr(keyword, name) for name in fields} | {"articles": articles})
    else:
        print_row(keyword.lang or "all", keyword, articles, *["unreviewed"] * keyword.unreviewed)


@tlsdesk.command(exclusive=("--create", "--rename", "--delete"))
@options.project
@click.option("--create", metavar="NAME", help="an empty topic, and the project if need be")
@click.option("--rename", nargs=2, metavar="OLD NEW")
@click.option("--delete", metavar="NAME", help="with its timelines; its articles stay")
def topics(project: Path, create: str | None, rename: list[str] | None, delete: str | None) -> None:
    """list, create, rename or delete topics"""
    with Workspace(project, create=create is not None) as workspace:
        if create is not None:
            workspace.create_topic(create)
        elif rename:
            workspace.rename_topic(*rename)
        elif delete is not None:
            workspace.delete_topic(delete)
        for topic in workspace.topics():
            print_row(topic.name, topic.article_count, " ".join(topic.articles_by_language))
