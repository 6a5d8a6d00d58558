"""Tell an article's prose from the page around it."""

import re
from functools import cache

from tlsdesk.domain.articles import Sentence
from tlsdesk.domain.resources import language_data
from tlsdesk.text.folding import fingerprint, fold
from tlsdesk.text.sentences import sentence_spans

_LENGTHS = range(20, 1201)
_UNSPACED_LENGTHS = range(8, 401)
_UNPUNCTUATED_PROSE = 100
_SENTENCE_END = re.compile(r"[.!?…。！？؟।;][\s\"'”’»)\]」]{0,6}$")
_MARKUP = re.compile(r"https?:|www\.|©|\||[{}]|</?[a-z]+[ />]|@\w")
_CREDIT_OR_PLACE = r"(?:\([^()]{2,30}\)|-LRB-.{2,30}?-RRB-)"
_ASIDE = r"(?:\([^()]{3,80}\)|-LRB-.{3,80}?-RRB-)"
_AGENCY = r"(?:\(|-LRB- )(?:[A-Z]{2,5}|Reuters)(?:\)| -RRB-)"
# What a sentence is glued to: "TRIPOLI, 2 May (Reuters) - ", a time stamp, a note or a bullet.
_DATELINE = re.compile(
    rf"(?:.{{0,60}}?{_CREDIT_OR_PLACE} ?\.? ?(?:--?|[–—:])"
    rf"|.{{0,300}}?[A-Z]{{2}}[^()]{{0,20}} {_AGENCY} (?:--?|[–—])"
    r"|.{0,400}?\d{4}\b[^\d]{1,20}\d\d?[.:]\d\d (?:[AP]M|[A-Z]{1,2}[SDM]T)\b"
    r"|.{0,200}?\d{4} ?; (?:Page \w+|\d\d?:\d\d [AP]M)(?: --)?"
    rf"|.{{0,200}}?[Uu]pdated at \d\d:\d\d(?:.{{0,60}}?\d{{4}}(?: \d\d:\d\d \w+)?)?(?: ?{_ASIDE})?"
    r"|.{0,200}?\b[A-Z]{4,} ?, \w{3,9}\.? \d\d? --"
    rf"|{_ASIDE}|\[[^\]]{{3,80}}\]|\d\d?(?:[.:]| ?h ?)\d\d?\s?[:–—-]"
    r"|[^a-zß-ÿ\d]{4,30}(?:,[^–—-]{1,30})? (?:--?|[–—])"
    r"|[^\"«“]{0,50}?\.(?:-|[–—])"
    r"|(?!-LRB-)[-–—•*·>]+)\s*(?=[\"«“¿]?[^\W\da-zß-ÿ])"
    r"|\d{1,3}\)\s+"
)
# The sentence before a picture's credit is its caption.
_PICTURE_CREDIT = re.compile(
    r"[^\S\n]*[|/] ?[A-Z]"
    r"|\s*(?:\(|-LRB- )?(?:(?:Photo|Photograph|Foto|Fotografía|Image|Imagen|Bild|Crédits?)"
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


def prose_sentences(text: str, lang: str) -> list[Sentence]:
    """The sentences that could stand in a timeline, each narrowed to leave out what precedes it."""
    lengths = _UNSPACED_LENGTHS if lang in ("zh", "ja") else _LENGTHS
    found: dict[int, Sentence] = {}
    for start, end in sentence_spans(text, lang):
        if dateline := _DATELINE.match(text, start, end):
            start = dateline.end()
        if run_in := _run_in(lang).match(text, start, end):
            start = run_in.end()
        if end - start not in lengths or _PICTURE_CREDIT.match(text, end):
            continue
        sentence = text[start:end]
        if len(sentence) < _UNPUNCTUATED_PROSE and not _SENTENCE_END.search(sentence[-7:]):
            continue
        if not is_furniture(sentence, lang):
            key = fingerprint("".join(sentence.casefold().split()))
            found.setdefault(key, Sentence(start, end, key))
    return list(found.values())
