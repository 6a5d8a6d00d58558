"""Tell an article's prose from the page around it."""

import re
from bisect import bisect_left
from functools import cache
from itertools import chain

from tlsdesk.domain.corpus.articles import Sentence
from tlsdesk.system.resources import language_data
from tlsdesk.text.brackets import CLOSE, OPEN, bracketed
from tlsdesk.text.folding import Folded, fingerprint, fold
from tlsdesk.text.sentences import sentence_spans

_LENGTHS = range(20, 1201)
_UNSPACED_LENGTHS = range(8, 401)
_UNPUNCTUATED_PROSE = 100
_SENTENCE_END = re.compile(r"[.!?…。！？؟।;][\s\"'”’»)\]」]{0,6}$")
_MARKUP = re.compile(r"https?:|www\.|©|\||[{}]|</?[a-z]+[ />]|@\w")
_CREDIT_OR_PLACE, _ASIDE = bracketed(2, 30), bracketed(3, 80)
_AGENCY = rf"{OPEN}(?:[A-Z]{{2,5}}|Reuters){CLOSE}"
_OPENING = r"\s*(?=[\"«“¿]?[^\W\da-zß-ÿ])"
# What a sentence is glued to: "TRIPOLI, 2 May (Reuters) - ", or a time stamp.
_DATELINE = re.compile(
    rf"(?:.{{0,60}}?{_CREDIT_OR_PLACE} ?\.? ?(?:--?|[–—:])"
    rf"|.{{0,300}}?[A-Z]{{2}}[^()]{{0,20}} {_AGENCY} (?:--?|[–—])"
    r"|.{0,400}?\d{4}\b[^\d]{1,20}\d\d?[.:]\d\d (?:[AP]M|[A-Z]{1,2}[SDM]T)\b(?: --)?"
    r"|\d\w* \w+ \d{2,4}(?: -)? \d\d:\d\d(?: [A-Z]{1,2}[SDM]T)?"
    r"|.{0,200}?\d{4} ?; Page \w+"
    rf"|.{{0,200}}?[Uu]pdated at \d\d:\d\d(?:.{{0,60}}?\d{{4}}(?: \d\d:\d\d \w+)?)?(?: ?{_ASIDE})?"
    r"|.{0,200}?\b[A-Z]{4,} ?, \w{3,9}\.? \d\d? --"
    rf"|[^\"«“]{{0,50}}?\.(?:-|[–—])){_OPENING}"
)
# Every dateline holds one of these, and few sentences do, which spares most of them the search.
_DATELINE_SIGN = re.compile(r"[.) -][-–—:;]|; |\d[.:]\d")
# Or a note, a live report's time, a place in capitals, a bullet or a number.
_LABEL = re.compile(
    rf"(?:{_ASIDE}|\[[^\]]{{3,80}}\]|\d\d?(?:[.:]| ?h ?)\d\d?\s?[:–—-]"
    r"|[^a-zß-ÿ\d]{4,30}(?:,[^–—-]{1,30})? (?:--?|[–—])"
    rf"|(?!{OPEN})[-–—•*·>]+){_OPENING}"
    r"|\d{1,3}\)\s+"
)
# The sentence before a picture's credit is its caption.
_PICTURE_CREDIT = re.compile(
    r"[^\S\n]*[|/] ?[A-Z]"
    rf"|\s*{OPEN}?(?:(?:Photo|Photograph|Foto|Fotografía|Image|Imagen|Bild|Crédits?)"
    r"(?: ?:| (?:by|de|di|por|par|von)\b)"
    r"|(?:AP|AFP|EFE|EPA|REUTERS|Getty Images)(?: Photo| ?\\?/| [A-Z]{3}| *\n))"
)


@cache
def _furniture(lang: str) -> re.Pattern[str]:
    phrases = language_data(lang, "prose").get("furniture", [])
    return re.compile("|".join(re.escape(fold(phrase)) for phrase in phrases) or "(?!)")


@cache
def _run_in(lang: str) -> re.Pattern[str]:
    """A headline or caption, up to where a sentence opens with no stop before it."""
    openers = "|".join(language_data(lang, "prose").get("openers", [])) or "(?!)"
    return re.compile(rf"[^\"«“`]{{10,400}}(?:[a-z]{{3}}|\d) (?=(?:{openers}) \w)")


def is_furniture(line: str, lang: str) -> bool:
    """Markup, credits, and a site's appeals to its reader."""
    folded = fold(line)
    return bool(_MARKUP.search(folded) or _furniture(lang).search(folded))


def _furniture_starts(text: str, lang: str) -> list[int]:
    folded = Folded(text)
    found = chain(_MARKUP.finditer(folded.text), _furniture(lang).finditer(folded.text))
    return sorted(folded.original_span(*match.span())[0] for match in found)


def prose_sentences(text: str, lang: str) -> list[Sentence]:
    """The sentences that could stand in a timeline, each narrowed to leave out what precedes it."""
    lengths = _UNSPACED_LENGTHS if lang in ("zh", "ja") else _LENGTHS
    furniture = _furniture_starts(text, lang)
    found: dict[int, Sentence] = {}
    for start, end in sentence_spans(text, lang):
        dateline = _DATELINE_SIGN.search(text, start, end) and _DATELINE.match(text, start, end)
        if prefix := dateline or _LABEL.match(text, start, end):
            start = prefix.end()
        if run_in := _run_in(lang).match(text, start, end):
            start = run_in.end()
        if end - start not in lengths or _PICTURE_CREDIT.match(text, end):
            continue
        sentence = text[start:end]
        if len(sentence) < _UNPUNCTUATED_PROSE and not _SENTENCE_END.search(sentence[-7:]):
            continue
        if bisect_left(furniture, start) == bisect_left(furniture, end):
            key = fingerprint("".join(sentence.casefold().split()))
            found.setdefault(key, Sentence(start, end, key))
    return list(found.values())
