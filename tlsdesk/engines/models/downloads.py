"""Fetch models from the Argos index and from Hugging Face. Only called when the analyst asks."""

import hashlib
import os
import re
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from tlsdesk.domain.errors import ModelError
from tlsdesk.domain.progress import Progress
from tlsdesk.engines.models.archives import MAX_BYTES, byte_counter, check_room, safe_path
from tlsdesk.engines.translators.argos import package_name

_TIMEOUT = httpx.Timeout(20, connect=8)
_CHUNK_BYTES = 2**16
_ENCODER_FILE = re.compile(r"(?:\d+_\w+/)?[\w.-]+\.(?:json|txt|model|safetensors)|README\.md")
_OLDER_WEIGHTS = "pytorch_model.bin"


@contextmanager
def _client() -> Iterator[httpx.Client]:
    """Trusts the system's certificates and follows its proxy settings."""
    try:
        with httpx.Client(
            timeout=_TIMEOUT, follow_redirects=True, verify=ssl.create_default_context()
        ) as client:
            yield client
    except httpx.HTTPStatusError as error:
        host, status = error.request.url.host, error.response.status_code
        answer = (
            "has no such model, or keeps it private"
            if status in (401, 403, 404)
            else f"answered {status}"
        )
        raise ModelError(f"{host} {answer}") from error
    except httpx.RequestError as error:
        raise ModelError(
            f"{error.request.url.host or 'the server'} could not be reached. If this machine is "
            "offline, download on a connected one and carry the models over in a pack"
        ) from error
    except (httpx.InvalidURL, ValueError, LookupError, TypeError, AttributeError) as error:
        raise ModelError("the server's answer was not a list of models") from error


def _save(
    client: httpx.Client, url: str, path: Path, counter: Callable[[int], Callable[[int], None]]
) -> str:
    """`counter` is given the size that the server announces. Gives the file's SHA-256."""
    digest, size = hashlib.sha256(), 0
    path.parent.mkdir(parents=True, exist_ok=True)
    with client.stream("GET", url) as response, path.open("wb") as file:
        announced = int(response.raise_for_status().headers.get("content-length", 0))
        check_room(path.parent, announced)
        count = counter(announced)
        for chunk in response.iter_bytes(_CHUNK_BYTES):
            size += file.write(chunk)
            if size > MAX_BYTES:
                check_room(path.parent, size)
            digest.update(chunk)
            count(len(chunk))
    return digest.hexdigest()


def download_argos(
    source: str, target: str, folder: Path, skip: set[str], progress: Progress
) -> list[Path]:
    """The pair's own package, or else the two through English, less those named in `skip`."""
    from argostranslate import settings

    progress("Reading the Argos index", 0, 0)
    with _client() as client:
        url = settings.package_index.rstrip("/") + "/index.json"
        index = {
            (entry.get("from_code"), entry.get("to_code")): entry
            for entry in client.get(url).raise_for_status().json()
        }
        pairs = (
            [(source, target)] if (source, target) in index else [(source, "en"), ("en", target)]
        )
        if not all(pair in index for pair in pairs):
            raise ModelError(f"the Argos index has no way from {source} to {target}")
        wanted = [pair for pair in pairs if len(pairs) == 1 or package_name(*pair) not in skip]
        return [_download_package(client, index[pair], folder, progress) for pair in wanted]


def _download_package(client: httpx.Client, entry: Any, folder: Path, progress: Progress) -> Path:
    name = package_name(entry["from_code"], entry["to_code"])
    path = folder / f"{name}.argosmodel"
    link = next((link for link in entry["links"] if link.startswith(("https:", "http:"))), None)
    if link is None:
        raise ModelError(f"the Argos index gives no web address for {name}")
    _save(client, link, path, lambda size: byte_counter(f"Downloading {name}", size, progress))
    return path


def download_encoder(repository: str, folder: Path, progress: Progress) -> None:
    """Only what sentence-transformers reads: no code, and one copy of the weights."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    progress(f"Looking up {repository}", 0, 0)
    with _client() as client:
        listing = client.get(f"{hub}/api/models/{repository}?blobs=true").raise_for_status().json()
        files = {file["rfilename"]: file for file in listing["siblings"]}
        if "modules.json" not in files:
            raise ModelError("it is not a sentence-transformers model")
        wanted = [
            name
            for name in files
            if _ENCODER_FILE.fullmatch(name)
            or (
                name.endswith(_OLDER_WEIGHTS)
                and name.replace(_OLDER_WEIGHTS, "model.safetensors") not in files
            )
        ]
        size = sum(files[name].get("size", 0) for name in wanted)
        check_room(folder.parent, size)
        count = byte_counter(f"Downloading {folder.name}", size, progress)
        for name in wanted:
            url = f"{hub}/{repository}/resolve/{listing['sha']}/{name}"
            digest = _save(client, url, safe_path(folder, name), lambda _: count)
            if (files[name].get("lfs") or {}).get("sha256", digest) != digest:
                raise ModelError(f"{name} arrived damaged; try again")
