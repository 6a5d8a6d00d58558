"""Nexis exports. They are read as paragraphs, so alike from text, HTML, RTF, Word and PDF."""

import re
from collections.abc import Container
from itertools import pairwise, takewhile

from tlsdesk.ingest.parsers.clippings import Clipping, day_in_line
from tlsdesk.ingest.parsers.records import named_language

# The older layout numbers each article. The newer closes each, and labels its body.
NUMBERED = re.compile(
    r"(?:FOCUS - )?\d+ (?:of|de|sur|von|di|van) \d+ (?:DOCUMENTS?|DOKUMENTEN?|DOCUMENT(?:OS|I|EN))"
    r"|(?:Do[ck]umento?) \d+ (?:of|de|sur|von|di|van) \d+"
)
CLOSING = re.compile(
    r"End of Document|Fin du document|Ende des Dokuments|Fin del documento|Fine del documento"
    r"|Einde van (?:het )?document",
    re.I,
)
LOADED = re.compile(r"(?:LOAD-DATE|DATE-CHARGEMENT|UPDATE): [^:]{5,20}\d{4}")
_BODY = re.compile(r"Body|Corps|Texte|Textkörper|Cuerpo|Corpo|Tekst")
_AFTER_BODY = re.compile(r"(?:Classification|Graphic|Notes|Correction)$|Load-Date:")
_PAGE_NUMBER = re.compile(r"Page \d+ of \d+")
_COVER = re.compile(r"(?:Client/Matter|Search Terms|Search Type|Narrowed by|Job Number):")
_FIELD = re.compile(r"([A-ZÄÖÜÉ][A-ZÄÖÜÉÓ-]{2,25}):")
_LABELS = {
    "title": "HEADLINE TITLE KOP TITRE TITEL ÜBERSCHRIFT TITULAR TITULO TITOLO",
    "head": """BYLINE SECTION LENGTH DATELINE SOURCE EDITION ANCHORS REPORTERS GUESTS NAME BIO
        SERIES DISTRIBUTION AUTEUR SIGNATURE RUBRIQUE LONGUEUR ORIGINE-DEPECHE AUTOR RUBRIK LÄNGE
        ORTSZEILE QUELLE SECCIÓN LONGITUD EXTENSIÓN LENGTE SECTIE RUBRIEK BRON AUTORE SEZIONE
        LUNGHEZZA""",
    "body": "HIGHLIGHT ENCART CHAPEAU INTRO BODY TEXT TEKST TEXTE TEXTO TESTO",
    "lang": "LANGUAGE LANGUE SPRACHE IDIOMA LINGUA TAAL",
    "tail": """LOAD-DATE GRAPHIC SUBJECT PUBLICATION-TYPE PUB-TYPE PUB-SUBJECT JOURNAL-CODE
        CORRECTION CORRECTION-DATE URL NOTES DOCUMENT-TYPE GEOGRAPHIC ORGANIZATION COMPANY INDUSTRY
        DATE-CHARGEMENT SUJET GRAPHIQUE SOCIETE TYPE-PUBLICATION CODE-REVUE LOCALISATION-GEO
        ORGANISATION GRAFIK PUBLIKATIONSTYP ZEITUNGS-CODE ILLUSTRATIE""",
}
_KINDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split()}
_LENGTH = re.compile(r"(?:[A-ZÄÓ]+: )?\d+ (?:words|woorden|mots|Wörter|palabras|parole)")
_COPYRIGHT = re.compile(
    r"Copyright (?:©|\(c\)|\d{4})"
    r"|(?:All Rights Reserved|Tous Droits Réservés|Alle Rechte Vorbehalten)$",
    re.I,
)
_EDITION = re.compile(
    r".{0,40}\b(?:[EÉ]dition|Ausgabe|Correction Appended)\b.{0,25}|\d\d?:\d\d .{0,25}"
    r"|[a-z]+|SHOW: .*",
    re.I,
)
# A day, a month or a season with its year, which opens the line.
_DATE = re.compile(
    r"(?:[^\W\d]+,? )?(?:\d\d?\w{0,2}\.? )?(?:de )?[^\W\d]+[.,]? (?:\d\d?,? |de )?\d{4}\b"
)
_DATE_WITHIN = 8
_HEADLINE_LINES, _LONGEST_HEADLINE = 4, 300


def nexis_clippings(paragraphs: list[str], centred: Container[str] = ()) -> list[Clipping]:
    """None at all if this is no such export. What is centred is no headline."""
    if starts := [at for at, line in enumerate(paragraphs) if NUMBERED.fullmatch(line)]:
        parts = [paragraphs[start + 1 : end] for start, end in pairwise([*starts, len(paragraphs)])]
        return [_numbered(part, centred) for part in parts] if any(map(_kind, paragraphs)) else []
    ends = [at for at, line in enumerate(paragraphs) if CLOSING.fullmatch(line)]
    if not ends or not any(map(_BODY.fullmatch, paragraphs)):
        is_one = all(sum(map(bool, map(m.fullmatch, paragraphs))) == 1 for m in (LOADED, _LENGTH))
        return [_numbered(paragraphs, centred)] if is_one else []
    if any(map(_BODY.fullmatch, paragraphs[ends[-1] :])):
        ends.append(len(paragraphs))  # The file was cut short.
    return [_closed(paragraphs[start + 1 : end]) for start, end in pairwise([-1, *ends])]


def _kind(line: str) -> str:
    if found := _FIELD.match(line):
        if found[1] == "UPDATE":  # In German, the day of loading; in English, news.
            return "tail" if LOADED.fullmatch(line) else ""
        return _KINDS.get(found[1], "")
    return "head" if _LENGTH.fullmatch(line) else ""


def _value(line: str) -> str:
    return line.partition(":")[2].strip()


def _language(lines: list[str]) -> str | None:
    named = (line for line in lines if _KINDS.get(line.partition(":")[0].upper()) == "lang")
    return named_language(re.split(" ?[;/]", _value(next(named, "")))[0])


def _numbered(all_lines: list[str], centred: Container[str]) -> Clipping:
    """The outlet, the date with the headline above or below it, fields, the body, more fields."""
    outlet, *lines = [line for line in all_lines if not _COPYRIGHT.match(line)] or [""]
    if _DATE.match(outlet) and day_in_line(outlet):
        outlet, lines = "", [outlet, *lines]
    top = list(takewhile(lambda line: not _kind(line), lines[:_DATE_WITHIN]))
    dated = [at for at, line in enumerate(top) if _DATE.match(line) or day_in_line(line)]
    # A headline may hold a date too.
    at = min(
        dated,
        key=lambda n: (top[n] not in centred, not _DATE.match(top[n]), not day_in_line(top[n])),
        default=-1,
    )
    above = [line for line in top[: max(0, at)] if line not in centred and "://" not in line]
    rest = list(takewhile(lambda line: _kind(line) not in ("tail", "lang"), lines[at + 1 :]))
    below, fields, body = _parts(rest, centred)
    title = [_value(line) for line in fields if _kind(line) == "title"]
    # Where the headline stands above the date, the length stands at the foot.
    if above and not title and not above[-1].endswith(".") and not any(map(_LENGTH.match, fields)):
        title = above
    elif not title and not fields:
        title, body = body[:1], body[1:]
    text = "\n".join(_value(line) if _kind(line) == "body" else line for line in body)
    day = day_in_line(top[at]) if dated else None
    return Clipping(" ".join(title or below), text, day, outlet, _language(lines))


def _parts(lines: list[str], centred: Container[str]) -> tuple[list[str], list[str], list[str]]:
    """What stands between the date and the fields, those, and the body."""
    while lines and not _kind(lines[0]) and (lines[0] in centred or _is_edition(lines)):
        lines = lines[1:]
    end = len(lines)
    while end and _kind(lines[end - 1]) == "head":
        end -= 1
    is_field = [_kind(line) in ("head", "title") for line in lines[:end]]
    short = takewhile(lambda line: len(line) < _LONGEST_HEADLINE, lines[:_HEADLINE_LINES])
    first = last = next((at for at, _ in enumerate(short) if any(is_field[at : at + 1])), 0)
    # One that we do not know, or the rest of a long one, may stand among the fields.
    while any(is_field[last : last + 2]) and (is_field[last] or _is_among_fields(lines[last])):
        last += 1
    fields = lines[first:last]
    return lines[:first], fields, [*(f for f in fields if _kind(f) == "body"), *lines[last:end]]


def _is_among_fields(line: str) -> bool:
    return bool(_FIELD.match(line)) or (len(line) < _LONGEST_HEADLINE and line[-1:].isalnum())


def _is_edition(lines: list[str]) -> bool:
    """Or a second date, a time or a weekday. One word just above the fields is a headline."""
    if len(lines) < 2 or (_kind(lines[1]) == "head" and " " not in lines[0]):
        return False
    return bool(_EDITION.fullmatch(lines[0]) or _DATE.fullmatch(lines[0]))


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
