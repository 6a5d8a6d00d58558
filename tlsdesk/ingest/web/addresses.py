"""Which addresses may be fetched. Nothing here looks a name up or makes a connection."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit, urlunsplit

from tlsdesk.domain.errors import InputError

MAX_URL_LENGTH = 8000
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid)=")
_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_LOCAL_NAME = re.compile(
    r"[^.]*|.*\.(?:localhost|local|localdomain|internal|intranet|lan|corp|home|home\.arpa)"
    r"|.*\.(?:\d+|0x[\da-f]*)"  # 127.1 and 0x7f.1 are addresses to most resolvers.
)


def is_public(address: str) -> bool:
    """For an IP address. One that carries an IPv4 address is judged by that."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        inner = IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip.ipv4_mapped
        if inner := inner or ip.sixtofour:
            return is_public(str(inner))
        return ip in _GLOBAL_UNICAST and ip.is_global
    # Before 3.11.10, Python took most of 192.0.0.0/24 for global.
    return ip.is_global and not ip.is_multicast and not address.startswith("192.0.0.")


def looks_public(host: str) -> bool:
    """By its spelling alone."""
    try:
        return is_public(host)
    except ValueError:
        return not _LOCAL_NAME.fullmatch(host.lower().rstrip("."))


def checked_url(url: str) -> str:
    """Without what only tells how a reader came by it, so that a page is fetched once."""
    if len(url) > MAX_URL_LENGTH:
        raise InputError(f"an address is longer than the limit of {MAX_URL_LENGTH:,} characters")
    try:
        scheme, server, path, query, _ = parts = urlsplit(url.strip())
        is_whole = parts.hostname and parts.port != 0
    except ValueError as error:
        raise InputError(f"'{url}' is not a web address") from error
    if scheme not in ("http", "https") or not is_whole:
        raise InputError(f"'{url}' is not an http or https address")
    if "@" in server:
        raise InputError(
            f"an address at {parts.hostname} holds a login, which the project would keep"
        )
    query = "&".join(part for part in query.split("&") if not _TRACKING.match(part))
    return urlunsplit((scheme, server.lower(), path or "/", query, ""))


def tidied(url: str) -> str:
    """A faulty one stays as it is, to be refused in its turn and so to show in the log."""
    with suppress(InputError):
        return checked_url(url)
    return url


def server_of(url: str) -> str:
    """The host, with its port if it names one."""
    try:
        return urlsplit(url).netloc.lower()
    except ValueError:
        return ""
