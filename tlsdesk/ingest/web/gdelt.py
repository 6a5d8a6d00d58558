"""Search GDELT, which gives publishers' own addresses."""

import json
import re
from contextlib import suppress
from datetime import date, timedelta
from urllib.parse import quote, urlencode

from tlsdesk.domain.corpus.collections import Outcome, Task
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.parsers.markup import parse_html, shown_text
from tlsdesk.ingest.web.addresses import tidied
from tlsdesk.ingest.web.exchange import Answer, Request
from tlsdesk.ingest.web.results import Result, ended, found_by, hit
from tlsdesk.ingest.web.services import GDELT

_MOST_RESULTS = 250
_PROMISED = timedelta(90)
# It leaves a headline's backslashes as they are.
_ESCAPE = re.compile(r'(\\["\\/bfnrt]|\\u[\da-fA-F]{4})|\\')
_LONGEST_MESSAGE = 200


def search_request(search: Task) -> Request:
    asked = {
        "query": f"{search.title} sourcelang:{search.lang}",
        "mode": "artlist",
        "format": "json",
        "maxrecords": _MOST_RESULTS,
        "startdatetime": f"{search.first:%Y%m%d}000000",
        "enddatetime": f"{search.last:%Y%m%d}235959",
    }
    return Request(f"{GDELT.url}/api/v2/doc/doc?{urlencode(asked, quote_via=quote)}", None)


def read_results(search: Task, answer: Answer) -> Result:
    text = answer.body.decode(errors="replace").strip()
    if not text.startswith(("{", "[")):
        said = one_line(shown_text(parse_html(text)))[:_LONGEST_MESSAGE]
        outcome = Outcome.BLOCKED if "limit requests" in said else Outcome.FAILED
        return ended(search, outcome, f"GDELT gave no results, and said: {said}", may_retry=True)
    try:
        data = json.loads(_ESCAPE.sub(lambda found: found[1] or "", text), strict=False)
        hits = [_hit(search, article, answer) for article in (data["articles"] if data else ())]
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        cause = "the answer is not a list of results as tlsdesk knows it; GDELT may have changed"
        return ended(search, Outcome.FAILED, cause, may_retry=True)
    result = found_by(search, hits, GDELT.name, is_full=len(hits) >= _MOST_RESULTS)
    if not result.listed and (search.first or date.min) < date.today() - _PROMISED:
        cause = "GDELT gave nothing for these days, and promises only the last three months"
        return ended(search, Outcome.FAILED, cause)
    return result


def _hit(search: Task, article: dict[str, str], answer: Answer) -> Task:
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(article.get("seendate", "")[:8])
    title, outlet = article.get("title", ""), article.get("domain", "")
    return hit(search, tidied(article["url"]), day, title, outlet, answer.server)
