"""Prepare whatever the analyst names: a file, a folder, a language pair or a model on the hub."""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from tlsdesk.domain.errors import ModelError, TranslationError
from tlsdesk.domain.languages import find_language
from tlsdesk.domain.models import ModelKind
from tlsdesk.domain.progress import Progress
from tlsdesk.engines.encoders import aligned_vectors, conversion, library
from tlsdesk.engines.encoders.registry import RECOMMENDED, RECOMMENDED_REPOSITORY
from tlsdesk.engines.models import archives
from tlsdesk.engines.models.catalogue import argos_models, stated_licence
from tlsdesk.engines.models.folder import (
    MANIFEST,
    checked_name,
    files_in,
    folder_size,
    read_model,
    write_manifest,
)
from tlsdesk.engines.translators.argos import read_package
from tlsdesk.system.processes import run_in_process

_PAIR = re.compile(r"(?:translate-)?([a-z]{2,3})[-_:]([a-z]{2,3})")
_REPOSITORY = re.compile(r"[A-Za-z0-9][\w.-]*/[A-Za-z0-9][\w.-]*")
_FILE_SUFFIXES = (".argosmodel", ".tlsmodels", ".zip", ".vec")
_VECTORS_LICENCE = "CC BY-SA 3.0, if they are fastText's"


def needs_network(request: str) -> bool:
    """A mistyped path must never be taken for a name, and sent to a server."""
    path = Path(request)
    if path.exists() or request.casefold().endswith(_FILE_SUFFIXES):
        return False
    is_repository = _REPOSITORY.fullmatch(request) and not path.parent.exists()
    return bool(is_repository or request == RECOMMENDED or _PAIR.fullmatch(request))


class Stager:
    """Brings what was asked for into a scratch folder, checked and ready to move into place."""

    def __init__(self, scratch: Path, lang: str | None, progress: Progress) -> None:
        self._scratch, self._lang, self._progress = scratch, lang, progress

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def stage(self, request: str) -> list[Path]:
        if not needs_network(request):
            return self._path(Path(request))
        from tlsdesk.engines.models import downloads

        folder = self._new_folder()
        if pair := _PAIR.fullmatch(request):
            have = {model.name for model in argos_models()}
            packages = downloads.download_argos(pair[1], pair[2], folder, have, self._progress)
            return [ready for package in packages for ready in self._path(package)]
        repository = RECOMMENDED_REPOSITORY if request == RECOMMENDED else request
        folder /= repository.partition("/")[2]
        library.download(self._progress)
        downloads.download_encoder(repository, folder, self._progress)
        return self._path(folder)

    def _path(self, path: Path) -> list[Path]:
        if not path.exists():
            raise ModelError("no such file, folder, language pair or model name")
        if path.is_dir():
            return self._folder(path)
        if path.suffix.casefold() == ".vec":
            return [self._vectors(path)]
        if path.suffix.casefold() not in _FILE_SUFFIXES:
            raise ModelError(f"a model's file ends in one of {', '.join(_FILE_SUFFIXES)}")
        unpacked = self._new_folder() / re.sub(r"[^\w.-]", "-", path.stem)
        unpacked.mkdir()
        archives.unpack(path, unpacked, self._progress)
        if path.suffix.casefold() == ".tlsmodels" and not (unpacked / archives.CHECKSUMS).exists():
            raise ModelError("the pack has lost its checksums; copy it again")
        return self._folder(unpacked)

    def _folder(self, folder: Path) -> list[Path]:
        """One model, or a folder of them."""
        if stage := self._recognise(folder):
            return [stage(folder)]
        ready = []
        for inner in sorted(folder.iterdir()):
            if inner.is_dir() and (stage := self._recognise(inner)):
                ready.append(stage(inner))
            elif inner.suffix.casefold() in _FILE_SUFFIXES and not inner.is_relative_to(
                self._scratch
            ):
                ready += self._path(inner)
        if not ready:
            raise ModelError("it holds no Argos package, sentence-transformers model or vectors")
        return ready

    def _recognise(self, folder: Path) -> Callable[[Path], Path] | None:
        markers = {
            "metadata.json": self._argos,
            MANIFEST: self._prepared,
            "modules.json": self._sbert,
        }
        return next((stage for name, stage in markers.items() if (folder / name).is_file()), None)

    def _take(self, folder: Path, name: str) -> Path:
        """Move what we unpacked; copy what is the analyst's."""
        target = self._new_folder() / checked_name(name)
        if folder.is_relative_to(self._scratch):
            return folder.rename(target)
        archives.check_room(self._scratch, size := folder_size(folder))
        count = archives.byte_counter("Copying", size, self._progress)
        return shutil.copytree(
            folder,
            target,
            copy_function=lambda a, b: count(Path(shutil.copyfile(a, b)).stat().st_size),
        )

    def _prepared(self, folder: Path) -> Path:
        if read_model(folder) is None:
            raise ModelError(f"{folder.name} is damaged, or was packed by a newer tlsdesk")
        return self._take(folder, folder.name)

    def _argos(self, folder: Path) -> Path:
        model = read_package(folder)
        if model is None:
            raise ModelError("the Argos package lacks its metadata, its model or its tokenizer")
        self._progress(f"Trying {model.name}", 0, 0)
        try:
            model.translate(["1"])
        except TranslationError as error:
            raise ModelError(str(error)) from error
        ready = self._take(folder, model.name)
        write_manifest(ready, ModelKind.ARGOS, model.package_version, stated_licence(ready))
        return ready

    def _sbert(self, folder: Path) -> Path:
        name = folder.resolve().name
        if folder.resolve().parent.name == "snapshots":  # Hugging Face's cache names it higher up.
            name = folder.resolve().parents[1].name.rpartition("--")[2]
        ready = self._new_folder() / checked_name(re.sub(r"[^\w.-]", "-", name))
        run_in_process(
            conversion.prepare, (folder, ready), lambda: self._progress(f"Converting {name}", 0, 0)
        )
        write_manifest(ready, ModelKind.SBERT, _digest(ready), stated_licence(folder))
        return ready

    def _vectors(self, path: Path) -> Path:
        in_name = (find_language(part) for part in re.split(r"[._-]", path.stem) if len(part) == 2)
        lang = self._lang or next(filter(None, in_name), None)
        if lang is None:
            raise ModelError("its name shows no language; name it like wiki.es.align.vec")
        ready = self._new_folder() / aligned_vectors.model_name(lang)
        aligned_vectors.prepare(path, ready, self._progress)
        write_manifest(ready, ModelKind.VECTORS, _digest(ready), _VECTORS_LICENCE)
        return ready


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in files_in(folder):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]
