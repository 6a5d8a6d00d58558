"""Keep an address that a page, a feed or a redirect gave from leading to a private server."""

import os
import socket
import ssl
from contextlib import suppress
from urllib.request import getproxies, proxy_bypass

import anyio
import httpx
import truststore

from tlsdesk.domain.errors import InputError, causes
from tlsdesk.domain.wording import comma_separated
from tlsdesk.ingest.web.addresses import is_public, looks_public
from tlsdesk.system.offline import require_network

NAMED_BY, SERVER = "named_by", "server"
"""Keys of `extensions`: a request says who named its address, and a response who answered."""

_MOST_ADDRESSES_TRIED = 4


class PrivateAddressError(Exception):
    pass


class GuardedTransport(httpx.AsyncBaseTransport):
    """Looks a name up once, and connects to the very address that it checked."""

    def __init__(self) -> None:
        self._tls = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._trusted = comma_separated(os.environ.get("TLSDESK_TRUSTED_SERVERS", "").lower())
        self._proxies = getproxies()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        require_network()
        url = request.url
        proxy = self._proxies.get(url.scheme) or self._proxies.get("all")
        if proxy and not proxy_bypass(url.netloc.decode()):
            return await self._through(proxy, request)
        addresses = [a for a in await _look_up(url) if is_public(a) or self._may_reach(request, a)]
        if not addresses:
            raise PrivateAddressError(url.netloc.decode())
        *others, last = addresses[:_MOST_ADDRESSES_TRIED]
        for address in others:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return await self._directly(address, request)
        return await self._directly(last, request)

    def _may_reach(self, request: httpx.Request, address: str) -> bool:
        """A private server that the analyst named may name itself, and no other."""
        return (
            request.extensions[NAMED_BY] in (None, _identity(request.url, address))
            or request.url.netloc.decode() in self._trusted
        )

    async def _directly(self, address: str, request: httpx.Request) -> httpx.Response:
        pinned = httpx.Request(
            request.method,
            request.url.copy_with(host=address),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": request.url.raw_host.decode()},
        )
        response = await self._route(None).handle_async_request(pinned)
        response.extensions[SERVER] = _identity(request.url, address)
        return response

    async def _through(self, proxy: str, request: httpx.Request) -> httpx.Response:
        """The proxy makes its own lookup, so all that can be refused is what shows from here."""
        url = request.url
        if not self._may_reach(request, "proxy"):
            if not looks_public(url.host):
                raise PrivateAddressError(url.netloc.decode())
            with suppress(httpx.ConnectError):  # Often only the proxy knows outside names.
                if not all(map(is_public, await _look_up(url))):
                    raise PrivateAddressError(url.netloc.decode())
        route = self._route(proxy if "://" in proxy else f"http://{proxy}")
        try:
            response = await route.handle_async_request(request)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            if any(isinstance(cause, ssl.SSLError) for cause in causes(error)):
                raise
            raise httpx.ProxyError("it could not be reached") from error
        response.extensions[SERVER] = _identity(url, "proxy")
        return response

    def _route(self, proxy: str | None) -> httpx.AsyncHTTPTransport:
        # A connection ends with its answer, and so leaves nothing to close. Kept alive, it could
        # serve another name than its certificate was checked for.
        limits = httpx.Limits(max_keepalive_connections=0)
        try:
            return httpx.AsyncHTTPTransport(self._tls, limits=limits, proxy=proxy)
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            raise InputError("The system's proxy setting is not an HTTP proxy") from error


def _identity(url: httpx.URL, address: str) -> str:
    """With the address, so that a public name cannot turn private between two requests."""
    return f"{url.netloc.decode()} {address}"


async def _look_up(url: httpx.URL) -> list[str]:
    # Not the event loop's own lookup, which a cancel would have to wait for.
    try:
        found = await anyio.to_thread.run_sync(
            lambda: socket.getaddrinfo(url.raw_host.decode(), None, type=socket.SOCK_STREAM),
            abandon_on_cancel=True,
        )
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == socket.EAI_AGAIN:
            raise httpx.ConnectError("no name server answers; is this machine online?") from error
        raise httpx.ConnectError("its name was not found") from error
    return list(dict.fromkeys(str(address[0]) for *_, address in found))
