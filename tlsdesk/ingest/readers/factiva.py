"""Factiva exports: XML, and the two displays that it saves as HTML, RTF or PDF."""

import re
from itertools import pairwise

from bs4 import BeautifulSoup
from lxml import etree

from tlsdesk.domain.wording import one_line
from tlsdesk.ingest.parsers.clippings import Clipping, day_in_line
from tlsdesk.ingest.parsers.markup import text_of
from tlsdesk.ingest.parsers.records import named_language

CLOSING = re.compile(
    r"(?:AN\s+)?(?:Do[ck]umento?|Документ|文件) [A-Za-z0-9]{8,10}\d{8}[a-z0-9]{6,10}"
)
_WORD_COUNT = re.compile(r"[\d,. ]+ (?:words|mots|Wörter|palabras|parole|palavras|слов\w*|字|語)")
_CLOCK = re.compile(r"\d\d?:\d\d(?: ?[AP]M)?(?: [A-Z]{2,4})?")
_CODED = re.compile(
    r"(HD|BY|CR|SE|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|LP|TD|ART|CO|IN|NS|RE|RF|IPC|IPD|PUB|AN|CT|NGC|GC)(?:\s+(.*))?"
)
_COPYRIGHT = re.compile(r"©|\(c\)|copyright|rights reserved|droits réservés", re.I)
_PAGE_FOOT = re.compile(r"(?:Page|Seite|Página|Pagina) \d+ \w+ \d+\s*©.*Factiva.*")
_BYLINE = re.compile(r"(?:By|Par|Von|Por|Di) |(?:[A-ZÀ-Þ][\w.'’-]*,? ?(?:and |et )?){2,4}$")
_HARD_WRAP = re.compile(r"\n(?! {2,}|\n)")
_FACTS_WITHIN = 8


def factiva_xml_clippings(root: etree.Element) -> list[Clipping]:
    def text(article: etree.Element, *names: str) -> str:
        parts = (part for name in names for part in article.iterfind(f"{{*}}{name}"))
        blocks = (block for part in parts for block in part.findall("{*}paragraph") or [part])
        lines = "\n".join(_HARD_WRAP.sub(" ", "".join(block.itertext())) for block in blocks)
        return "\n".join(filter(None, map(one_line, lines.split("\n"))))

    return [
        Clipping(
            text(article, "headline"),
            text(article, "leadParagraph", "tailParagraphs"),
            day_in_line(text(article, "publicationDate")[:10]),
            text(article, "sourceName"),
            named_language(text(article, "baseLanguage")),
        )
        for article in root.iter("{*}article")
    ]


def factiva_html_clippings(page: BeautifulSoup) -> list[Clipping]:
    clippings = []
    for article in page.select('div[class^="article "][class*=Article]'):
        lines, marked = text_of(article).split("\n"), article.select_one("[class*=Headline]")
        if fields := article.select("tr > td.index:first-child + td"):
            coded = {text_of(*f.find_previous_siblings("td")): text_of(f) for f in fields}
            clippings.append(_from_codes(coded))
        elif any(map(_WORD_COUNT.fullmatch, lines)):
            clipping = _from_layout([line for line in lines if not CLOSING.fullmatch(line)])
            clippings.append(clipping._replace(title=text_of(marked)) if marked else clipping)
    return clippings


def factiva_clippings(paragraphs: list[str]) -> list[Clipping]:
    """None at all if this is no such export."""
    ends = [at for at, line in enumerate(paragraphs) if CLOSING.fullmatch(line)]
    clippings = []
    for start, end in pairwise([-1, *ends]):
        lines = [line for line in paragraphs[start + 1 : end] if not _PAGE_FOOT.fullmatch(line)]
        codes = _codes(lines)
        clippings.append(
            _from_codes(codes) if {"PD", "SN"} <= codes.keys() else _from_layout(lines)
        )
    return clippings


def _codes(lines: list[str]) -> dict[str, str]:
    fields: dict[str, list[str]] = {}
    field: list[str] = []
    for line in lines:
        if (coded := _CODED.fullmatch(line)) and coded[1] not in fields:
            field = fields[coded[1]] = []
            line = coded[2] or ""
        field.append(line)
    return {code: "\n".join(parts).strip() for code, parts in fields.items()}


def _from_codes(codes: dict[str, str]) -> Clipping:
    return Clipping(
        codes.get("HD", ""),
        "\n".join(codes.get(code, "") for code in ("LP", "TD")),
        day_in_line(codes.get("PD", "")),
        codes.get("SN", ""),
        named_language(codes.get("LA", "")),
    )


def _from_layout(lines: list[str]) -> Clipping:
    """A section, the headline, a byline, the length, date, time, outlet, language and copyright."""
    count_at = next((at for at, line in enumerate(lines) if _WORD_COUNT.fullmatch(line)), None)
    if count_at is None:
        return Clipping("", "\n".join(lines), None)
    head = lines[max(0, count_at - 3) : count_at]
    if len(head) > 1 and _BYLINE.match(head[-1]) and len(head[-1]) < len(head[-2]) + 20:
        head.pop()
    rest = [line for line in lines[count_at + 1 :] if not _CLOCK.fullmatch(line)]
    facts = rest[:_FACTS_WITHIN]
    spoken = [
        at for at, line in enumerate(facts) if at > 1 and len(line) > 3 and named_language(line)
    ]
    last = next((at for at, line in enumerate(facts) if _COPYRIGHT.search(line)), max([1, *spoken]))
    return Clipping(
        max(head, key=len, default=""),
        "\n".join(rest[last + 1 :]),
        day_in_line("".join(facts[:1])),
        "".join(facts[1:2]),
        named_language(facts[spoken[-1]]) if spoken else None,
    )
