"""A link as others may have it: what identifies the article, and nothing of who read it."""

import re
from urllib.parse import SplitResult, parse_qsl, quote, unquote, unquote_plus, urlsplit

EMAIL_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}\.[a-zA-Z]{2,24}")

_LONGEST_LINK = 8000
_MOST_WRAPPERS = 6
_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f\x7f]+", re.I)
_LINK_IN_PROSE = re.compile(r"""https?://[^\s<>"]*[^\s<>".,;:!?)\]'»”]""", re.I)
_UNSAFE_IN_A_LINK = re.compile(r"""["<>\\^`{|}]|[^\w!-~]""")

_THING = (
    "art(?:icle|icolo|ikel|iculo|igo)?|news|story|post|page|item|doc(?:ument)?|content|entry|node"
    "|noticia|notizia|nota|video|release|report|record|pr|rel|object|cat(?:egory)?|section|issue"
)
_NUMBER = "id|idx|no|nr|num|number|nid"
# Each parameter's name loses its case, hyphens and underscores first.
_IDENTIFYING = re.compile(
    rf"(?:(?:id)?(?:{_THING})(?:{_NUMBER}|s)?|id|idxno|p|v|slug|title|curid|oldid|option|view|task"
    r"|date|lang|language)=[\w.,:/+ -]{1,120}"
    # Elsewhere, these name a session or a reader, which takes more than a few digits.
    r"|(?:[acfinpstx]id|[anst]|no|nr|num|idx|seq|year|month|day|txttnews\[ttnews\])=\d{1,10}"
    rf"|(?:{_THING})?\d{{1,10}}"
)
_SIGNED = re.compile(r"eyJ[\w-]{8,}|hmac=|^\([A-Z]\(\w+\).*\)$")
_SECRET_FOLLOWS = re.compile(
    r"(?:(?:access|auth|share|gift)[_-]?)?token|auth|session(?:id)?|sid|sig(?:nature)?|(?:api)?key"
    r"|gift|subscriber",
    re.I,
)
_OPAQUE = re.compile(r"(?=.*\d)[\w=~.]{8,}|[\w=~.-]*[A-Z][\w=~.-]{7,}|[\da-f-]{32,}")
_PARAMETER_IN_A_PATH = re.compile(r"(?:[;&?#]|%3[BF]|%2[36])[\w.-]+(?:=|%3D).*", re.I)

_TARGETS = re.compile(r"[qr]?url|uri|[aqruz]|target|dest(?:ination)?|redir\w*|(?:go)?to|link|href")
_WRAPPER_PATH = re.compile(
    r"(?:.*/)?(?:|url|l|r|link|out|away|go|exit|login|proxy|translate|safety/go|search|apiclick"
    r"|redir\w*|click\w*|track\w*|share\w*)(?:\.\w+)?/?",
    re.I,
)
_TRACKER = re.compile(
    r"/(?:(?:track|ls|wf)/click|redirect/|ss/c/|e3t/|c/eJ)|//(?:click|clicks|trk|url\d+)\."
    r"|\.list-manage\.com/|\.mimecast(?:protect)?\.com/|\.safelinks\.protection\.",
    re.I,
)
_ARCHIVED = re.compile(r"(https?://(?:web\.)?archive\.\w+/(?:web/)?\w+/)(https?://.*)")
_WITHIN_A_PATH = re.compile(r"/(?:__(https?:.*?)__;|(https?://.*)|(https?(?::|%3A)%2F%2F[^/]*))")
_CACHED = re.compile(
    r"//(?:(?:www\.)?google\.[\w.]+/amp|[\w-]+\.cdn\.ampproject\.org/[cv])/s/(.*)"
    r"|//webcache\.googleusercontent\.com/.*q=cache:(?:[\w-]{12}:)?(?:https?://)?([^&+]*)"
)
_PROXY = re.compile(
    r"(.+?)\.(?:[\w-]*prox(?:y|ie)[\w-]*\.[\w-]+\..+|(?:[\w-]+\.)?idm\.oclc\.org|translate\.goog"
    r"|mcas\.ms)"
)
_HYPHENATED_HOST = re.compile(
    r"(www-)?(.+?)-((?:(?:co|com|org|gov|ac|net)-)?(?:com|org|net|info|gov|edu|news|[a-z]{2}))"
)


def public_link(url: str) -> str:
    """Empty for any kind but http and https, and for a wrapper that hides where it leads."""
    for _ in range(_MOST_WRAPPERS):
        if len(url) > _LONGEST_LINK or not _WEB_ADDRESS.fullmatch(url):
            break
        if archived := _ARCHIVED.fullmatch(url):  # The capture is the source.
            page = "" if _ARCHIVED.match(archived[2]) else public_link(archived[2])
            return page and archived[1] + page
        try:
            parts = urlsplit(url)
            if not parts.hostname or parts.port == 0:
                break
        except ValueError:
            break
        if (inner := _unwrapped(url, parts)) is None:
            return _stripped(parts)
        url = inner
    return ""


def with_public_links(text: str) -> str:
    return _LINK_IN_PROSE.sub(lambda found: public_link(found[0]), text)


def host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _unwrapped(url: str, parts: SplitResult) -> str | None:
    """Where a redirect, a mail filter or a library's proxy leads. None if it is no wrapper."""
    if cached := _CACHED.search(unquote(url)):
        return f"https://{cached[1] or cached[2]}"
    if within := _WITHIN_A_PATH.search(url if "://" in parts.path else parts.path):
        return within[1] or within[2] or unquote(within[3])
    for name, value in parse_qsl(parts.query) if _WRAPPER_PATH.fullmatch(parts.path) else ():
        if value.startswith(("http-3A__", "https-3A__")):  # Proofpoint's own escapes.
            value = unquote(value.translate({ord("-"): "%", ord("_"): "/"}))
        if _TARGETS.fullmatch(name.casefold()) and _WEB_ADDRESS.match(value):
            return value.replace(" ", "+")
    if _TRACKER.search(f"//{parts.hostname}{parts.path}"):
        return ""
    if (proxied := _PROXY.fullmatch(parts.hostname or "")) and proxied[1] != "www":
        site = _site_behind(proxied[1])
        return site and parts._replace(netloc=site).geturl()
    return None


def _site_behind(name: str) -> str:
    """A proxy writes a site's dots as hyphens, so a name with more than these is unknown."""
    if "." in name:
        return name
    found = _HYPHENATED_HOST.fullmatch(name.replace("--", "="))
    return found[0].replace("-", ".").replace("=", "-") if found and "-" not in found[2] else ""


def _stripped(parts: SplitResult) -> str:
    segments: list[str] = []
    for whole in parts.path.split("/"):
        segment = _PARAMETER_IN_A_PATH.sub("", whole)
        if segments and _SECRET_FOLLOWS.fullmatch(segments[-1]) and _OPAQUE.fullmatch(segment):
            segments.pop()
        elif not _is_personal(segment):
            segments.append(segment)
    query = "&".join(filter(_identifies, re.split("&amp;|[&;?]", parts.query)))
    link = SplitResult(parts.scheme, parts.netloc.rpartition("@")[2], "/".join(segments), query, "")
    return _UNSAFE_IN_A_LINK.sub(lambda found: quote(found[0], errors="replace"), link.geturl())


def _is_personal(part: str) -> bool:
    plain = unquote(unquote(part))
    return bool(_SIGNED.search(plain) or EMAIL_ADDRESS.search(plain))


def _identifies(parameter: str) -> bool:
    name, equals, value = unquote_plus(parameter).partition("=")
    plain = re.sub("[_-]", "", name.casefold()) + equals + value
    return bool(_IDENTIFYING.fullmatch(plain)) and not _is_personal(value)
