"""Commands on models and translation."""

from pathlib import Path

import click

from tlsdesk.cli import options
from tlsdesk.cli.commands import Group, tlsdesk
from tlsdesk.cli.terminal import print_row, print_text, show_progress, warn
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE, language_code
from tlsdesk.domain.models import ROUGH, is_rough
from tlsdesk.domain.wording import comma_separated, megabytes
from tlsdesk.workspace import GlossaryTerm, Workspace, models

group = Group("models", help="list, install, remove and pack offline models")
tlsdesk.add_command(group)


@group.command("list")
def list_() -> None:
    """show what is installed"""
    for model in models.all_models():
        print_row(model.name, model.kind, megabytes(model.size), model.licence, model.origin)


@group.command()
@options.paths("languages", type=options.PATH_OR_NAME, metavar="[PROJECT] LANGUAGE...")
def pairs(languages: list[str]) -> None:
    """show how each pair of languages is translated, and what is missing"""
    if Path(languages[0]).suffix:
        with Workspace(languages[0]) as workspace:
            held = [lang for topic in workspace.topics() for lang in topic.articles_by_language]
        languages = [lang for lang in [*held, *languages[1:]] if lang != UNKNOWN_LANGUAGE]
    for pair in models.language_pairs(languages):
        route = pair.route or " ".join(pair.missing_packages)
        print_row(pair.source, pair.target, pair.reach, route)


@group.command()
@options.project
@options.target("--target", help="default: the reading language")
def needs(project: Path, target: str) -> None:
    """show how each of a project's languages is read, and what to download for it"""
    with Workspace(project) as workspace:
        for need in models.needs(workspace.topics(), target):
            print_row(need.pair.source, need.articles, need.pair.route or "missing", need.download)


@group.command()
@options.paths("requests", type=options.PATH_OR_NAME, metavar="FILE|FOLDER|PAIR|NAME...")
@options.lang(help="the language of a .vec file whose name does not show it")
def install(requests: list[str], lang: str | None) -> None:
    """install from a file or folder, or download a pair (fr-en) or an encoder (distiluse)"""
    for request in requests:
        for model in models.install(request, lang=lang, progress=show_progress):
            print_row(model.name, model.kind, megabytes(model.size))


@group.command()
@click.argument("names", nargs=-1, required=True)
def remove(names: list[str]) -> None:
    """remove installed models"""
    models.remove(names)


@group.command()
@click.argument("names", nargs=-1)
@options.out(required=True, metavar="FILE.tlsmodels")
def pack(names: list[str], out: Path) -> None:
    """write the named models, or all, into one checksummed file, to carry to an offline desk"""
    for model in models.pack(names, out, progress=show_progress):
        print_row(model.name, model.kind, megabytes(model.size))


@tlsdesk.command()
@click.argument("lang", required=False)
def language(lang: str | None) -> None:
    """show or set the reading language, the default for timelines, briefings and translations"""
    if lang:
        models.set_reading_language(lang)
    print_row(models.reading_language())


@tlsdesk.command()
@options.project
@options.number("--article", required=True, metavar="ID")
@options.target("--target", help="default: the reading language")
def translate(project: Path, article: int, target: str) -> None:
    """print a machine translation of a whole article"""
    with Workspace(project) as workspace:
        done = workspace.translate_article(article, target, progress=show_progress)
    print_text(done.text)
    warn(f"Machine translation by {done.route}", *[ROUGH] * is_rough(done.route))
    for start, end, fault in done.faults:
        warn(f"This translation {fault}: {done.text[start:end]}")


@tlsdesk.command()
@options.project
@click.option("--set", "settings", multiple=True, metavar="NAME=a,b")
@click.option("--remove", "unwanted", multiple=True, metavar="NAME")
@options.lang(default="", help="the language translated into; default: all")
def glossary(project: Path, settings: list[str], unwanted: list[str], lang: str) -> None:
    """show or change how names come out of translation"""
    lang = lang and language_code(lang)
    with Workspace(project) as workspace:
        terms = {(term.name, term.lang): term for term in workspace.glossary()}
        for name in unwanted:
            if terms.pop((name, lang), None) is None:
                raise InputError(f"The glossary has no '{name}' for {lang or 'all languages'}")
        for name, _, variants in (setting.partition("=") for setting in settings):
            terms[name.strip(), lang] = GlossaryTerm(name, comma_separated(variants), lang)
        if unwanted or settings:
            workspace.save_glossary(list(terms.values()))
        for term in workspace.glossary():
            print_row(term.name, term.lang or "all", ", ".join(term.variants))
