"""What the readers of news databases' exports share."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from tlsdesk.dates.tagger import tag_dates
from tlsdesk.domain.corpus.articles import Precision
from tlsdesk.domain.corpus.documents import Capture, Document
from tlsdesk.domain.errors import InputError
from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.files.source import Source, checked_article_text
from tlsdesk.ingest.findings import Finding, FoundArticle, failure
from tlsdesk.text.links import host
from tlsdesk.text.repair import tidy_for_repair

_DATE_LANGUAGES = ("en", "fr", "de", "es", "it", "pt", "nl", "ru", "zh")
_LONGEST_DATE_LINE = 160


class Clipping(NamedTuple):
    """One of the articles in a file."""

    title: str
    text: str
    published: date | None
    outlet: str = ""
    lang: str | None = None
    """As the file has it. The text may show it to be wrong."""
    url: str = ""


def day_in_line(line: str, *langs: str) -> date | None:
    """As in "Politique, mardi 14 mars 2006, p. 12", in the language of a database's interface."""
    if len(line) > _LONGEST_DATE_LINE or sum(map(str.isdigit, line)) < len("12006"):
        return None
    for lang in langs or _DATE_LANGUAGES:
        for mention in tag_dates(line, lang, None):
            if mention.precision == Precision.DAY and mention.value[:4] in line:
                return date.fromisoformat(mention.value)
    return None


def clipped_articles(
    source: Source, capture: Capture, clippings: Iterable[Clipping]
) -> Iterator[Finding]:
    for number, clipping in enumerate(clippings, 1):
        name, title = f"{source.name}, article {number}", one_line(clipping.title)
        try:
            document = Document(
                checked_article_text(tidy_for_repair(clipping.text) or title),
                name,
                capture.sha256,
                title=title,
                published=clipping.published,
                lang=source.lang,
                folder_lang=clipping.lang or source.place.lang,
                url=clipping.url,
                outlet=one_line(clipping.outlet) or host(clipping.url),
                capture=capture,
            )
        except InputError as error:
            yield from failure(source.name, name, error)
        else:
            yield FoundArticle(source.topic or source.place.topic, document)
