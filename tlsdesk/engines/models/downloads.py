"""Fetch models from the Argos index and from Hugging Face. Only called when the analyst asks."""

import hashlib
import os
import re
import ssl
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import httpx
import truststore

from tlsdesk import __version__
from tlsdesk.domain.errors import ModelError
from tlsdesk.domain.models import ARGOS_CODES
from tlsdesk.domain.progress import Progress
from tlsdesk.engines.models.archives import MAX_BYTES, byte_counter, check_room, safe_path
from tlsdesk.engines.models.failures import cause_of
from tlsdesk.engines.translators.argos import package_name
from tlsdesk.system.offline import require_network
from tlsdesk.system.waiting import wait_for

Result = TypeVar("Result")

_TIMEOUT = httpx.Timeout(20, connect=8)
_CHUNK_BYTES = 2**18
_ENCODER_FILE = re.compile(r"(?:\d+_\w+/)?[\w.-]+\.(?:json|txt|model|safetensors)|README\.md")
_OLDER_WEIGHTS = "pytorch_model.bin"


class _Client:
    """While it waits for a server it repeats its last report, so that a cancel is heard."""

    def __init__(self, http: httpx.Client, progress: Progress) -> None:
        self._http, self._progress = http, progress
        self._last = ("", 0, 0)

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        self._last = (stage, done, total)
        require_network()
        self._progress(stage, done, total)

    def json(self, url: str) -> Any:
        return self._wait(lambda: self._http.get(url)).raise_for_status().json()

    def save(self, url: str, path: Path, counter: Callable[[int], Callable[[int], None]]) -> str:
        """`counter` is given the size that the server announces. Gives the file's SHA-256."""
        path.parent.mkdir(parents=True, exist_ok=True)
        request, digest = self._http.build_request("GET", url), hashlib.sha256()
        response = self._wait(lambda: self._http.send(request, stream=True))
        with closing(response), path.open("wb") as file:
            announced = int(response.raise_for_status().headers.get("content-length", 0))
            check_room(path.parent, announced)
            count, chunks = counter(announced), response.iter_bytes(_CHUNK_BYTES)
            while chunk := self._wait(lambda: next(chunks, b"")):
                file.write(chunk)
                if file.tell() > MAX_BYTES:
                    check_room(path.parent, file.tell())
                digest.update(chunk)
                count(len(chunk))
        return digest.hexdigest()

    def _wait(self, work: Callable[[], Result]) -> Result:
        return wait_for(work, lambda: self.report(*self._last))


@contextmanager
def _client(progress: Progress, agent: str = f"tlsdesk/{__version__}") -> Iterator[_Client]:
    """Trusts the system's certificates and follows its proxy settings."""
    try:
        http = httpx.Client(
            timeout=_TIMEOUT,
            follow_redirects=True,
            headers={"User-Agent": agent},
            verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            event_hooks={"request": [lambda _: require_network()]},
        )
    except (httpx.InvalidURL, ValueError, ImportError) as error:
        raise ModelError("this machine's proxy setting is no HTTP or HTTPS proxy") from error
    try:
        with http:
            yield _Client(http, progress)
    except (httpx.HTTPStatusError, httpx.RequestError) as error:
        raise ModelError(cause_of(error)) from error
    except (httpx.InvalidURL, ValueError, LookupError, TypeError, AttributeError) as error:
        raise ModelError("the server's answer was not a list of models") from error


def download_argos(
    source: str, target: str, folder: Path, skip: set[str], progress: Progress
) -> list[Path]:
    """The pair's own package, or else the two through English, less those named in `skip`."""
    from argostranslate import settings

    source, target = (ARGOS_CODES.get(code, code) for code in (source, target))
    # The name that the Argos library gives, since its servers have refused others.
    with _client(progress, "ArgosTranslate") as client:
        client.report("Reading the Argos index")
        url = settings.package_index.rstrip("/") + "/index.json"
        index = {
            (entry.get("from_code"), entry.get("to_code")): entry for entry in client.json(url)
        }
        pairs = (
            [(source, target)] if (source, target) in index else [(source, "en"), ("en", target)]
        )
        if not all(pair in index for pair in pairs):
            raise ModelError(f"the Argos index has no way from {source} to {target}")
        wanted = [pair for pair in pairs if len(pairs) == 1 or package_name(*pair) not in skip]
        return [_download_package(client, index[pair], folder) for pair in wanted]


def _download_package(client: _Client, entry: Any, folder: Path) -> Path:
    name = package_name(entry["from_code"], entry["to_code"])
    path = folder / f"{name}.argosmodel"
    link = next((link for link in entry["links"] if link.startswith(("https:", "http:"))), None)
    if link is None:
        raise ModelError(f"the Argos index gives no web address for {name}")
    client.save(link, path, lambda size: byte_counter(f"Downloading {name}", size, client.report))
    return path


def download_encoder(repository: str, folder: Path, progress: Progress) -> None:
    """Only what sentence-transformers reads: no code, and one copy of the weights."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    with _client(progress) as client:
        client.report(f"Looking up {repository}")
        listing = client.json(f"{hub}/api/models/{repository}?blobs=true")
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
        count = byte_counter(f"Downloading {folder.name}", size, client.report)
        for name in wanted:
            url = f"{hub}/{repository}/resolve/{listing['sha']}/{name}"
            digest = client.save(url, safe_path(folder, name), lambda _: count)
            if (files[name].get("lfs") or {}).get("sha256", digest) != digest:
                raise ModelError(f"{name} arrived damaged; try again")
