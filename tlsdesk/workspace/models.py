"""The models on this machine. They are shared by all projects."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from tlsdesk.domain.corpus.articles import Topic
from tlsdesk.domain.errors import InputError, ModelError
from tlsdesk.domain.language_models import LanguageModel
from tlsdesk.domain.languages import UNKNOWN_LANGUAGE, find_language, language_code
from tlsdesk.domain.models import Model, Need, Origin, Pair, Reach
from tlsdesk.domain.progress import Progress, silent
from tlsdesk.domain.wording import listed
from tlsdesk.engines.encoders.registry import RECOMMENDED, encoder_names, full_name, unload_encoder
from tlsdesk.engines.language_model.choice import keep_model, language_model
from tlsdesk.engines.models import archives, folder
from tlsdesk.engines.models.catalogue import all_models
from tlsdesk.engines.models.folder import models_folder
from tlsdesk.engines.models.stager import Stager
from tlsdesk.engines.translators.argos import load_model
from tlsdesk.engines.translators.router import Router
from tlsdesk.system.files import whole_file
from tlsdesk.system.settings import read_setting, write_setting

__all__ = [
    "RECOMMENDED",
    "all_models",
    "connect",
    "disconnect",
    "encoder_names",
    "full_name",
    "install",
    "language_model",
    "language_pairs",
    "models_folder",
    "needs",
    "pack",
    "reading_language",
    "remove",
    "set_reading_language",
]

PACK_SUFFIX = ".tlsmodels"


def install(request: str, *, lang: str | None = None, progress: Progress = silent) -> list[Model]:
    """A file or folder; or, using the network, a pair such as "fr-en" or a model on the hub."""
    lang = lang and language_code(lang)
    try:
        with folder.staging() as scratch:
            # All that the request brings is checked before any of it is moved into place.
            ready = Stager(scratch, lang, progress).stage(request)
            _release_files()
            for path in ready:
                folder.move_into_place(path, scratch)
    except ModelError as error:
        raise ModelError(f"{request} was not installed: {error}") from error
    names = {path.name for path in ready}
    return [model for model in folder.own_models() if model.name in names]


def _release_files() -> None:
    """Windows moves no file that is mapped into memory."""
    unload_encoder()
    load_model.cache_clear()


def remove(names: Sequence[str]) -> None:
    models = _named(names)
    for model in models:
        if model.origin != Origin.TLSDESK:
            raise InputError(f"{model.name} is not tlsdesk's to remove ({model.origin})")
    _release_files()
    for path in filter(None, (model.folder for model in models)):
        folder.remove_model(path)


def pack(names: Sequence[str], path: Path, *, progress: Progress = silent) -> list[Model]:
    """With no names, all that can be carried."""
    if path.suffix.casefold() != PACK_SUFFIX:
        raise InputError(f"{path}: a pack's name must end in {PACK_SUFFIX}")
    models = _named(names) if names else [model for model in all_models() if model.folder]
    if not models:
        raise InputError("There are no models to pack; install some first")
    files = {}
    for model in models:
        if model.folder is None:
            raise InputError(f"{model.name} cannot be packed ({model.origin})")
        for file in folder.files_in(model.folder):
            files[f"{model.name}/{file.relative_to(model.folder).as_posix()}"] = file
    with whole_file(path) as target:
        archives.pack(files, target, progress)
    return models


def language_pairs(languages: Sequence[str]) -> list[Pair]:
    router = Router.named("auto")
    codes = dict.fromkeys(map(language_code, languages))
    return [_pair(router, source, target) for source, target in permutations(codes, 2)]


def needs(topics: Sequence[Topic], lang: str | None = None) -> list[Need]:
    """How each of their languages is read in `lang`, the one with most articles first."""
    router, target = Router.named("auto"), language_code(lang or reading_language())
    held = sum((Counter(topic.articles_by_language) for topic in topics), Counter[str]())
    return [
        Need(_pair(router, source, target), count)
        for source, count in held.most_common()
        if source not in (target, UNKNOWN_LANGUAGE)
    ]


def _pair(router: Router, source: str, target: str) -> Pair:
    route = next(iter(router.routes(source, target)), None)
    reach = Reach.MISSING if not route else Reach.PIVOT if route.models[1:] else Reach.DIRECT
    missing = tuple(router.missing_packages(source, target))
    return Pair(source, target, reach, str(route or ""), missing)


def reading_language() -> str:
    """The default for timelines and briefings, and what headlines are translated into."""
    return find_language(str(read_setting("reading-language") or "")) or "en"


def set_reading_language(lang: str) -> None:
    write_setting("reading-language", language_code(lang))


def connect(server: LanguageModel, *, progress: Progress = silent) -> LanguageModel:
    """Asks the server for its models, which sends no article, and keeps it for this machine."""
    from tlsdesk.engines.language_model.client import served_models

    if not (served := served_models(server, progress)):
        raise ModelError(f"The server at {server.address} has no model; load one there")
    # By default one that stays on the machine, if there is one.
    offered = sorted((replace(server, model=each) for each in served), key=lambda m: not m.is_local)
    named = (
        m for m in offered if server.model in ("", m.model, m.name, m.name.removesuffix(":latest"))
    )
    if (chosen := next(named, None)) is None:
        known = listed([each.name for each in offered])
        raise InputError(f"The server has no model '{server.model}'; it has {known}")
    chosen.check_consent()
    keep_model(chosen)
    return chosen


def disconnect() -> None:
    keep_model(None)


def _named(names: Sequence[str]) -> list[Model]:
    models = {model.name: model for model in reversed(all_models())}
    for name in names:
        if full_name(name) not in models:
            raise InputError(f"No model named '{name}' is installed")
    return [models[name] for name in dict.fromkeys(map(full_name, names))]
