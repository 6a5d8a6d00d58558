"""Find the publisher's address behind a link of Google News."""

import base64
import json
import re
from contextlib import suppress

from tlsdesk.domain.corpus.collections import Outcome
from tlsdesk.ingest.web.exchange import FetchError, Request
from tlsdesk.ingest.web.fetcher import Fetcher
from tlsdesk.ingest.web.services import GOOGLE

_LINK = re.compile(r"/(?:read|articles)/([\w-]+)(?:\?|$)")
_URL_FIELD = re.compile(rb"\x22([\x80-\xff]?[\x00-\x7f])(?=https?://)")
_TOKEN = re.compile(r'data-n-a-(sg|ts)="([^"]+)"')
# What the service's own page sends for the reader's edition.
_EDITION = json.loads(
    '[["X","X",["X","X"],null,null,1,1,"US:en",null,1,null,null,null,null,null,0,1],'
    '"X","X",1,[1,1,1],1,1,null,0,0,null,0]'
)


def link_id(url: str) -> str | None:
    found = GOOGLE.serves(url) and _LINK.search(url)
    return found[1] if found else None


def address_within(link: str) -> str | None:
    """An older id is a protocol buffer in base64, and its fourth field is the address."""
    with suppress(ValueError):
        data = base64.urlsafe_b64decode(link + "===")
        if field := _URL_FIELD.search(data):
            length = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(field[1]))
            return data[field.end() :][:length].decode()
    return None


async def resolve(link: str, fetcher: Fetcher) -> str:
    """A newer id takes two requests: for a signature, and then for the address."""
    if address := address_within(link):
        return address
    page = await fetcher.ask_service(
        GOOGLE, Request(f"{GOOGLE.url}/rss/articles/{link}?hl=en-US&gl=US&ceid=US:en", None)
    )
    if page.moved_to:
        return page.moved_to
    tokens = dict(_TOKEN.findall(page.body.decode(errors="replace")))
    with suppress(LookupError, TypeError, ValueError, RecursionError):
        call = json.dumps(["garturlreq", _EDITION, link, int(tokens["ts"]), tokens["sg"]])
        form = {"f.req": json.dumps([[["Fbv4je", call, None, "generic"]]])}
        answer = await fetcher.ask_service(
            GOOGLE, Request(f"{GOOGLE.url}/_/DotsSplashUi/data/batchexecute", None, form=form)
        )
        text = answer.body.decode()
        rows, _ = json.JSONDecoder().raw_decode(text, text.index("[["))
        kind, address, *_ = json.loads(rows[0][2])
        if kind == "garturlres" and isinstance(address, str):
            return address
    raise FetchError(Outcome.FAILED, "Google did not give the publisher's address", may_retry=True)
