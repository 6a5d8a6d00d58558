"""Nexis exports. They are read as paragraphs, so alike from text, HTML, RTF, Word and PDF."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from tlsdesk.ingest.parsers.clippings import Clipping, day_in_line
from tlsdesk.ingest.parsers.records import named_language

# The older layout numbers each article. The newer closes each, and labels its body.
NUMBERED = re.compile(
    r"(?:FOCUS - )?\d+ (?:of|de|sur|von|di|van) \d+ (?:DOCUMENTS?|DOKUMENTEN?|DOCUMENT(?:OS|I|EN))"
    r"|(?:Do[ck]ument) \d+ (?:of|de|sur|von) \d+"
)
CLOSING = re.compile(
    r"End of Document|Fin du document|Ende des Dokuments|Fin del documento|Fine del documento", re.I
)
_BODY = re.compile(r"Body|Corps|Texte|Textkörper|Cuerpo|Corpo")
_AFTER_BODY = re.compile(r"(?:Classification|Graphic|Notes|Correction)$|Load-Date:")
_PAGE_NUMBER = re.compile(r"Page \d+ of \d+")
_COVER = re.compile(r"(?:Client/Matter|Search Terms|Search Type|Narrowed by|Job Number):")
_FIELD = re.compile(r"([A-ZÄÖÜÉ][A-ZÄÖÜÉ-]{2,25}):\s*(.*)", re.S)
_HEAD_FIELDS = frozenset(
    """BYLINE SECTION LENGTH DATELINE SOURCE EDITION AUTEUR RUBRIQUE LONGUEUR ORIGINE-DEPECHE AUTOR
       RUBRIK LÄNGE SECCIÓN LONGITUD HEADLINE""".split()  # noqa: SIM905
)
_LEAD_FIELDS = ("HIGHLIGHT", "ENCART", "BODY")
_LANGUAGE_FIELDS = ("LANGUAGE", "LANGUE", "SPRACHE", "IDIOMA", "LINGUA")
_TAIL_FIELDS = frozenset(
    """LOAD-DATE GRAPHIC SUBJECT PUBLICATION-TYPE JOURNAL-CODE CORRECTION CORRECTION-DATE URL NOTES
       DOCUMENT-TYPE GEOGRAPHIC ORGANIZATION COMPANY INDUSTRY DATE-CHARGEMENT SUJET GRAPHIQUE
       SOCIETE TYPE-PUBLICATION LOCALISATION-GEO ORGANISATION UPDATE GRAFIK PUBLIKATIONSTYP
       ZEITUNGS-CODE""".split()  # noqa: SIM905
) | frozenset(_LANGUAGE_FIELDS)
_COPYRIGHT = re.compile(r"Copyright (?:©|\d{4})|All Rights Reserved$|Tous Droits Réservés$", re.I)
_EDITION = re.compile(r".{0,40}\b(?:[EÉ]dition|Ausgabe|Correction Appended)\b.{0,25}", re.I)
_DATE_WITHIN = 8


def nexis_clippings(paragraphs: list[str]) -> list[Clipping]:
    """None at all if this is no such export."""
    if starts := [at for at, line in enumerate(paragraphs) if NUMBERED.fullmatch(line)]:
        parts = [paragraphs[start + 1 : end] for start, end in pairwise([*starts, len(paragraphs)])]
        is_export = any(_label(line) in _HEAD_FIELDS | _TAIL_FIELDS for line in paragraphs)
        return list(map(_numbered, parts)) if is_export else []
    ends = [at for at, line in enumerate(paragraphs) if CLOSING.fullmatch(line)]
    if not ends or not any(map(_BODY.fullmatch, paragraphs)):
        return []
    if any(map(_BODY.fullmatch, paragraphs[ends[-1] :])):
        ends.append(len(paragraphs))  # The file was cut short.
    return [_closed(paragraphs[start + 1 : end]) for start, end in pairwise([-1, *ends])]


def _label(line: str) -> str:
    return found[1] if (found := _FIELD.match(line)) else ""


def _language(lines: list[str]) -> str | None:
    fields = (line.partition(":") for line in lines)
    named = (value for label, _, value in fields if label.upper() in _LANGUAGE_FIELDS)
    return named_language(next(named, "").partition(";")[0])


def _numbered(lines: list[str]) -> Clipping:
    """The outlet, the date, the headline, some fields, the body, more fields."""
    top = list(takewhile(lambda line: not _label(line), lines[:_DATE_WITHIN]))
    dated = ((at, day) for at, line in enumerate(top) if at and (day := day_in_line(line)))
    at, day = next(dated, (1, None))
    outlet = next((line for line in lines[:at] if not _COPYRIGHT.match(line)), "")
    rest = [line for line in lines[at + 1 :] if not _COPYRIGHT.match(line)]
    rest = list(takewhile(lambda line: _label(line) not in _TAIL_FIELDS, rest))
    fields = [n for n, line in enumerate(rest[: 2 * _DATE_WITHIN]) if _label(line) in _HEAD_FIELDS]
    head = [line for line in rest[: fields[0] if fields else 1] if not _EDITION.fullmatch(line)]
    head += [line[len("HEADLINE:") :] for line in rest if _label(line) == "HEADLINE"]
    body = rest[fields[-1] + 1 if fields else 1 :]
    return Clipping(" ".join(head), "\n".join(_unlabelled(body)), day, outlet, _language(lines))


def _unlabelled(body: list[str]) -> Iterator[str]:
    for line in body:
        yield line.partition(":")[2].strip() if _label(line) in _LEAD_FIELDS else line


def _closed(lines: list[str]) -> Clipping:
    """The headline, the outlet, the date, some fields, "Body", the body, more fields."""
    lines = [line for line in lines if not _PAGE_NUMBER.fullmatch(line)]
    body_at = next((at for at, line in enumerate(lines) if _BODY.fullmatch(line)), len(lines))
    head, body = lines[:body_at], lines[body_at + 1 :]
    has_cover = any(map(_COVER.match, head))
    top = list(takewhile(lambda line: not _COPYRIGHT.match(line), head))
    dated = (
        (at, day)
        for at in reversed(range(2, len(top)))
        if not re.match(r"[A-Z][\w-]+:", top[at]) and (day := day_in_line(top[at]))
    )
    at, day = next(dated, (len(top) - 1 if has_cover else 2, None))
    title = head[max(0, at - 2) if has_cover else 0 : at - 1]
    lead = [line.partition(":")[2] for line in head if line.startswith("Highlight:")]
    text = "\n".join([*lead, *takewhile(lambda line: not _AFTER_BODY.match(line), body)])
    return Clipping(" ".join(title), text, day, "".join(head[at - 1 : at]), _language(body))
