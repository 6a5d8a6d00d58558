"""An article on its way into a project."""

from dataclasses import dataclass
from datetime import date

from tlsdesk.domain.articles import Mention, Sentence


@dataclass(frozen=True, slots=True)
class Document:
    """A text as a reader found it. Import works out whatever is missing."""

    text: str
    source: str
    """The file's name, and the line within it. Never a full path."""
    sha256: str
    title: str = ""
    published: date | None = None
    lang: str | None = None
    folder_lang: str | None = None
    url: str = ""
    outlet: str = ""


@dataclass(frozen=True, slots=True)
class Analysis:
    """The work that is done once for each article."""

    lang: str
    title: str
    duplicate_group: int
    sentences: list[Sentence]
    mentions: list[tuple[Mention, int | None]]
    """Each with the position of the sentence that it dates, if any."""
    search_title: str
    search_text: str
    version: str
    """Of the rules that found the sentences and mentions."""
    vector: bytes = b""
