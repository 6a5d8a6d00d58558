"""Commands on models and translation: models, translate and glossary."""

from argparse import Namespace
from pathlib import Path

from tlsdesk.cli.terminal import (
    Commands,
    add_command,
    clear_progress,
    print_row,
    show_progress,
    warn,
)
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE, language_code
from tlsdesk.domain.models import GlossaryTerm
from tlsdesk.domain.wording import comma_separated, megabytes
from tlsdesk.workspace import Workspace


def add_commands(commands: Commands) -> None:
    models = commands.add_parser("models", help="list, install, remove and pack offline models")
    verbs = models.add_subparsers(metavar="COMMAND", required=True)
    add_command(verbs, "list", _list)
    parser = add_command(verbs, "pairs", _pairs)
    parser.add_argument("languages", nargs="+", metavar="LANGUAGE|PROJECT")
    parser = add_command(verbs, "install", _install)
    parser.add_argument("requests", nargs="+", metavar="FILE|FOLDER|PAIR|NAME")
    parser.add_argument("--lang", help="the language of a .vec file whose name does not show it")
    add_command(verbs, "remove", _remove).add_argument("names", nargs="+", metavar="NAME")
    parser = add_command(verbs, "pack", _pack)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.tlsmodels")

    parser = add_command(commands, "translate", _translate)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--article", type=int, required=True, metavar="ID")
    parser.add_argument("--target", required=True, metavar="L")

    parser = add_command(commands, "glossary", _glossary)
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=a,b")
    parser.add_argument("--remove", action="append", default=[], metavar="NAME")
    parser.add_argument("--lang", default="", help="the language translated into; default: all")


def _list(options: Namespace) -> int:
    """show what is installed"""
    from tlsdesk.workspace import models

    for model in models.all_models():
        print_row(model.name, model.kind, megabytes(model.size), model.licence, model.origin)
    return 0


def _pairs(options: Namespace) -> int:
    """show how each pair of languages is translated, and what is missing"""
    from tlsdesk.workspace import models

    languages = options.languages
    if Path(languages[0]).suffix:
        with Workspace(languages[0]) as workspace:
            held = [lang for topic in workspace.topics() for lang in topic.articles_by_language]
        languages = [lang for lang in [*held, *languages[1:]] if lang != UNKNOWN_LANGUAGE]
    for pair in models.language_pairs(languages):
        print_row(
            pair.source, pair.target, pair.reach, pair.route or " ".join(pair.missing_packages)
        )
    return 0


def _install(options: Namespace) -> int:
    """install from a file or folder, or download a pair (fr-en) or an encoder (distiluse)"""
    from tlsdesk.workspace import models

    for request in options.requests:
        for model in models.install(request, lang=options.lang, progress=show_progress):
            print_row(model.name, model.kind, megabytes(model.size))
    return 0


def _remove(options: Namespace) -> int:
    """remove installed models"""
    from tlsdesk.workspace import models

    models.remove(options.names)
    return 0


def _pack(options: Namespace) -> int:
    """write models into one checksummed file, to carry to an offline desk"""
    from tlsdesk.workspace import models

    for model in models.pack(options.names, options.out, progress=show_progress):
        print_row(model.name, model.kind, megabytes(model.size))
    return 0


def _translate(options: Namespace) -> int:
    """print a machine translation of a whole article"""
    with Workspace(options.project) as workspace:
        done = workspace.translate_article(options.article, options.target, progress=show_progress)
    clear_progress()
    print(done.text)
    warn(f"Machine translation by {done.route}")
    for start, end, fault in done.faults:
        warn(f"This translation {fault}: {done.text[start:end]}")
    return 0


def _glossary(options: Namespace) -> int:
    """show or change how names come out of translation"""
    lang = options.lang and language_code(options.lang)
    with Workspace(options.project) as workspace:
        terms = {(term.name, term.lang): term for term in workspace.glossary()}
        for name in options.remove:
            if terms.pop((name, lang), None) is None:
                raise InputError(f"The glossary has no '{name}' for {lang or 'all languages'}")
        for name, _, variants in (setting.partition("=") for setting in options.set):
            terms[name.strip(), lang] = GlossaryTerm(name, comma_separated(variants), lang)
        if options.remove or options.set:
            workspace.save_glossary(list(terms.values()))
        for term in workspace.glossary():
            print_row(term.name, term.lang or "all", ", ".join(term.variants))
    return 0
