"""One request and its answer, within limits of time and size."""

import ssl
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import anyio
import httpx

from tlsdesk import __version__
from tlsdesk.domain.corpus.collections import Outcome
from tlsdesk.domain.errors import causes
from tlsdesk.ingest.web.guard import NAMED_BY, SERVER, GuardedTransport, PrivateAddressError

AGENT = "tlsdesk"
MAX_BODY_BYTES = 20_000_000
_EITHER_HEADER = zlib.MAX_WBITS | 32


class FetchError(Exception):
    def __init__(self, outcome: Outcome, cause: str, *, may_retry: bool = False) -> None:
        super().__init__(cause)
        self.outcome, self.may_retry = outcome, may_retry


class UnreachableError(FetchError):
    def __init__(self, cause: str) -> None:
        super().__init__(Outcome.FAILED, cause, may_retry=True)


@dataclass(frozen=True, slots=True)
class Request:
    url: str
    named_by: str | None
    headers: Mapping[str, str] = field(default_factory=dict)
    form: Mapping[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    url: str
    server: str
    """Who answered, as the guard knows it."""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    charset: str | None = None
    moved_to: str | None = None


def new_client(silence_seconds: float) -> httpx.AsyncClient:
    return httpx.AsyncClient(
        transport=GuardedTransport(),
        trust_env=False,
        timeout=httpx.Timeout(silence_seconds, connect=silence_seconds / 2),
        headers={"User-Agent": f"{AGENT}/{__version__}", "Accept-Encoding": "gzip"},
    )


async def exchange(client: httpx.AsyncClient, request: Request, seconds: float) -> Answer:
    try:
        with anyio.fail_after(seconds):
            async with client.stream(
                "POST" if request.form else "GET",
                request.url,
                headers=request.headers,
                data=request.form,
                extensions={NAMED_BY: request.named_by},
            ) as response:
                return Answer(
                    request.url,
                    response.extensions[SERVER],
                    response.status_code,
                    dict(response.headers),
                    await _body(response) if response.is_success else b"",
                    response.charset_encoding,
                    str(response.next_request.url) if response.next_request else None,
                )
    except PrivateAddressError as error:
        raise FetchError(Outcome.BLOCKED, f"it leads to {error}, a private address") from error
    except (TimeoutError, httpx.TimeoutException) as error:
        raise UnreachableError("the server took too long") from error
    except (httpx.HTTPError, OSError) as error:
        raise UnreachableError(f"the connection failed: {_cause(error)}") from error
    except (httpx.InvalidURL, ValueError) as error:
        raise FetchError(Outcome.FAILED, f"a faulty address: {error}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, httpx.ProxyError):
        return f"the proxy did not pass it on ({error})"
    for cause in causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            reason = getattr(cause, "verify_message", "") or cause
            return f"this system does not trust its certificate ({reason})"
        if isinstance(cause, ConnectionRefusedError):
            return "it was refused"
    return str(error) or "it broke"


async def _body(response: httpx.Response) -> bytes:
    _check_size(int(response.headers.get("content-length", 0)))
    body = bytearray()
    async for chunk in response.aiter_raw():
        body += chunk
        _check_size(len(body))
    if response.headers.get("content-encoding", "").lower() not in ("gzip", "x-gzip", "deflate"):
        return bytes(body)
    try:  # Here, because httpx would inflate it without limit.
        inflater = zlib.decompressobj(_EITHER_HEADER)
        inflated = inflater.decompress(body, MAX_BODY_BYTES + 1)
        _check_size(len(inflated))
        if not inflater.eof:
            raise zlib.error
    except zlib.error as error:
        raise FetchError(Outcome.FAILED, "the answer arrived damaged", may_retry=True) from error
    return inflated


def _check_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        limit = MAX_BODY_BYTES // 10**6
        raise FetchError(Outcome.FAILED, f"it is larger than the limit of {limit} MB")
