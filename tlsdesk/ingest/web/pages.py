"""Read what was fetched. It may run in worker processes."""

import hashlib
import re
from dataclasses import replace
from datetime import date
from pathlib import Path
from urllib.parse import urljoin

from tlsdesk.analysis.articles import analyse_all
from tlsdesk.domain.corpus.articles import CUT_OFF
from tlsdesk.domain.corpus.collections import UNDATED, Outcome, Task, TaskKind
from tlsdesk.domain.corpus.documents import Document
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import counted
from tlsdesk.ingest.files.source import Source
from tlsdesk.ingest.findings import FoundArticle
from tlsdesk.ingest.parsers.markup import parse_html
from tlsdesk.ingest.readers.feeds import parse_feed
from tlsdesk.ingest.readers.pdf import read_pdf
from tlsdesk.ingest.readers.web_page import PaywallError, WallError, read_page
from tlsdesk.ingest.web.addresses import tidied
from tlsdesk.ingest.web.exchange import Answer
from tlsdesk.ingest.web.results import Result, ended
from tlsdesk.ingest.web.wayback import Copy, wanted_link
from tlsdesk.text.decoding import decode
from tlsdesk.text.links import host

_FEED = re.compile(rb"<(?:rss|feed|rdf:RDF)[\s>]")
_PAGE_TYPE = re.compile(r"$|text/|.*html|.*xml|application/octet-stream")


def read_answer(task: Task, answer: Answer, copy: Copy | None = None) -> Result:
    """What the analyst gave as a page may be a feed, and what was given as a feed, its site."""
    is_typed = task.named_by is None and copy is None
    try:
        if _FEED.search(answer.body[:2000]) and is_typed:
            return _read_feed(replace(task, kind=TaskKind.FEED), answer)
        if task.kind == TaskKind.FEED:
            return (is_typed and _announced_feed(task, answer)) or _read_feed(task, answer)
        return _read_article(task, answer, copy)
    except WallError as error:
        return with_headline(ended(task, Outcome.BLOCKED, str(error), may_retry=True))
    except PaywallError as error:
        return with_headline(ended(task, Outcome.PAYWALLED, str(error)))
    except InputError as error:
        return with_headline(ended(task, Outcome.FAILED, str(error)))


def _read_feed(task: Task, answer: Answer) -> Result:
    pages = [
        Task(
            TaskKind.PAGE,
            tidied(item.url),
            item.lang or "",
            first=item.published,
            last=item.published,
            title=item.title,
            outlet=item.outlet,
            summary=item.text,
            named_by=answer.server,
        )
        for item in parse_feed(answer.body, answer.url, answer.charset)
    ]
    outcome = Outcome.LISTED if pages else Outcome.NO_NEWS
    return Result(replace(task, outcome=outcome, detail=counted(len(pages), "item")), pages)


def _announced_feed(task: Task, answer: Answer) -> Result | None:
    for link in parse_html(decode(answer.body, answer.charset)).iter("link"):
        if link.get("type") in ("application/rss+xml", "application/atom+xml") and link.get("href"):
            url = tidied(urljoin(answer.url, link.get("href")))
            feed = Task(TaskKind.FEED, url, named_by=answer.server)
            return Result(replace(task, outcome=Outcome.LISTED, detail="it names a feed"), [feed])
    return None


def is_pdf(answer: Answer) -> bool:
    return answer.body.startswith(b"%PDF-")


def _document(answer: Answer, copy: Copy | None) -> Document:
    url = copy.original if copy else tidied(answer.url)
    if is_pdf(answer):
        source = Source(Path("page.pdf"), url, None, None, data=answer.body, url=url)
        found = [each for each in read_pdf(source) if isinstance(each, FoundArticle)]
        if len(found) != 1:
            raise InputError("it holds several articles; save it, and import the file")
        return found[0].document
    media_type = answer.headers.get("content-type", "").partition(";")[0].strip().lower()
    if not _PAGE_TYPE.match(media_type):
        raise InputError(f"it is not a web page or a PDF, but {media_type}")
    return read_page(answer.body, url, answer.charset, copy.taken if copy else None)


def _read_article(task: Task, answer: Answer, copy: Copy | None) -> Result:
    page = _document(answer, copy)
    if not page.text:
        outcome = Outcome.HEADLINE_ONLY if task.has_text else Outcome.FAILED
        return with_headline(ended(task, outcome, "the page shows no article"))
    dating = _dating(page.published, task.first)
    is_unnamed = page.outlet.startswith(host(page.url))
    page = replace(
        page,
        title=page.title or task.title,
        published=page.published or task.first,
        outlet=(is_unnamed and task.outlet) or page.outlet,
    )
    if copy:
        page = replace(page, url=copy.url(), source=copy.url())
        dating = dating or f"from the Wayback Machine's copy of {copy.taken.date()}"
    if page.text.endswith(CUT_OFF):
        return _with(ended(task, Outcome.PAYWALLED, "only its opening is shown, and kept"), page)
    return _with(ended(task, Outcome.ADDED, dating), page)


def _dating(own: date | None, listed: date | None) -> str:
    if listed is None:
        return "" if own else UNDATED
    if own is None:
        return "dated as it was listed; the page gives no date"
    return f"dated by the page; it was listed under {listed}" if own != listed else ""


def with_headline(result: Result) -> Result:
    """Keeps what the search or the feed said of a page that could not be had."""
    task = result.task
    if not task.has_text:
        return result
    text = "\n".join(filter(None, dict.fromkeys((task.title, task.summary))))
    kept = "the feed's text" if task.summary else "its headline"
    url = wanted_link(task.url) or task.url
    document = Document(
        text,
        "A feed's text" if task.summary else "Headline only",
        hashlib.sha256(text.encode()).hexdigest(),
        title=task.title,
        published=task.first,
        url=url if url.startswith(("http://", "https://")) else "",
        outlet=task.outlet,
    )
    return _with(Result(replace(task, detail=f"{task.detail}; {kept} is kept")), document)


def _with(result: Result, document: Document) -> Result:
    task = result.task
    document = replace(document, folder_lang=task.lang or None)
    [analysis] = analyse_all([document])
    day = document.published
    task = replace(task, title=task.title or analysis.title, first=day, last=day)
    return Result(replace(task, lang=task.lang or analysis.lang), article=(document, analysis))
