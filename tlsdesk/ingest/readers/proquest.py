"""ProQuest exports: labelled fields above and below each article's text."""

import re
from itertools import pairwise

from tlsdesk.ingest.parsers.clippings import Clipping, day_in_line
from tlsdesk.ingest.parsers.records import named_language
from tlsdesk.ingest.readers.nexis import NUMBERED

_LABELS = {
    "text": "full text|texte intégral|texto completo|volltext|testo completo",
    "abstract": "abstract|abstract (summary)|résumé|resumen|kurzfassung|zusammenfassung",
    "title": "title|titre|título|titel|titolo",
    "outlet": "publication title|titre de publication|titre de la publication"
    "|título de publicación|titel der publikation|publikationstitel|titolo pubblicazione",
    "date": "publication date|date de publication|fecha de publicación|publikationsdatum"
    "|erscheinungsdatum|data di pubblicazione",
    "lang": "language of publication|langue de publication|idioma de la publicación"
    "|publikationssprache|lingua di pubblicazione",
    "last": "database|base de données|base de datos|datenbank",
    "other": "details|détails|detalles|links|liens|enlaces|subject|business indexing term|location"
    "|people|company / organization|author|caption|credit|illustration|publication info|sujet"
    "|lieu|auteur|materia|lugar|autor|thema|ort|soggetto|autore",
}
_KINDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split("|")}
ID = re.compile(r"(?=[^:]*\b(?:ID|Identifiant)\b)[^:]{0,30}ProQuest[^:]{0,30}:? (\d+)")
_RULE = re.compile("_{20,}")
_ANY_LABEL = re.compile(r"[^:]{2,40}:")


def proquest_clippings(paragraphs: list[str]) -> list[Clipping]:
    """None at all if this is no such export."""
    if not any("ProQuest" in line[:40] and ID.fullmatch(line) for line in paragraphs):
        return []
    numbered = list(enumerate(paragraphs))
    cuts = [at for at, line in numbered if _RULE.fullmatch(line) or NUMBERED.fullmatch(line)]
    cuts = cuts or [at for at, line in numbered if _kind(line) == "last"]
    parts = (paragraphs[start + 1 : end] for start, end in pairwise([-1, *cuts, len(paragraphs)]))
    counts = [(part, sum(map(bool, map(ID.fullmatch, part)))) for part in parts]
    if any(count > 1 for _, count in counts):
        return []  # Nothing shows where one article ends.
    return [_clipping(p) for p, count in counts if count or "text" in map(_kind, p)]


def _kind(line: str) -> str:
    """In PDF and RTF, a label may stand alone above its text."""
    return _KINDS.get(line[:40].partition(":")[0].rstrip().casefold(), "")


def _clipping(lines: list[str]) -> Clipping:
    kinds = list(map(_kind, lines))
    places = {kind: at for at, kind in enumerate(kinds)}
    # The text may have a line that starts like a field, so the fields are sought from below.
    end = at = min((places[k] for k in ("outlet", "date") if k in places), default=len(lines))
    while at and kinds[at - 1] not in ("text", "abstract"):
        at -= 1
        if kinds[at]:
            end = at
        elif not _ANY_LABEL.match(lines[at]):
            break
    fields = {_kind(line): line.partition(":")[2].strip() for line in lines[end:]}

    def section(kind: str) -> str:
        if kind not in kinds[:end]:
            return ""
        first = kinds.index(kind)
        last = next((n for n in range(first + 1, end) if kind == "abstract" and kinds[n]), end)
        text = "\n".join([lines[first].partition(":")[2], *lines[first + 1 : last]]).strip()
        return "" if re.fullmatch(r"(?:None|Not) available\.?", text) else text

    # The addresses in the file name the reader's library and account.
    number = next((found[1] for found in map(ID.fullmatch, lines) if found), "")
    return Clipping(
        fields.get("title") or lines[0],
        section("text") or section("abstract"),
        day_in_line(fields.get("date", "")),
        fields.get("outlet", "").partition(";")[0],
        named_language(fields.get("lang", "")),
        number and f"https://www.proquest.com/docview/{number}",
    )
