"""Why a download failed, in words that say what to do about it."""

import socket
import ssl
import urllib.request

import httpx

from tlsdesk.domain.errors import causes

_NO_SUCH_MODEL = "has no such model, or keeps it private"
_ANSWERS = {
    401: _NO_SUCH_MODEL,
    403: "refused the request (403); a firewall or a proxy may be answering for it",
    404: _NO_SUCH_MODEL,
    407: "is behind a proxy that asks for a name and a password (407)",
    429: "has had too many requests (429); try again later",
}
_CARRY = (
    "If this machine is offline, download on a connected one and carry the models over in a pack"
)


def cause_of(error: httpx.HTTPStatusError | httpx.RequestError) -> str:
    url = error.request.url
    host = url.host or "the server"
    if isinstance(error, httpx.HTTPStatusError):
        status = error.response.status_code
        return f"{host} {_ANSWERS.get(status, f'answered {status}')}"
    if isinstance(error, httpx.ProxyError):
        return f"the proxy refused to connect to {host} ({error})"
    for cause in causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            reason = getattr(cause, "verify_message", "") or cause
            return (
                f"this system does not trust the certificate of {host} ({reason}). Check the "
                "clock; if a proxy inspects traffic, add its certificate to the system's"
            )
    if not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        is_slow = isinstance(error, httpx.TimeoutException)
        return f"{host} {'stopped answering' if is_slow else 'broke off the download'}; try again"
    if any(isinstance(cause, ssl.SSLError) for cause in causes(error)):
        return f"no secure connection to {host} could be made ({error})"
    if {url.scheme, "all"} & {*urllib.request.getproxies()} and not urllib.request.proxy_bypass(
        host
    ):
        return f"the proxy that leads to {host} could not be reached"
    if any(isinstance(cause, ConnectionRefusedError) for cause in causes(error)):
        return f"{host} refused the connection"
    is_unknown = any(isinstance(cause, socket.gaierror) for cause in causes(error))
    return f"{host} could not be {'found' if is_unknown else 'reached'}. {_CARRY}"
