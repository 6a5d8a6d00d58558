"""Tell an article's prose from the page around it."""

import re
from bisect import bisect_left
from functools import cache

from ahocorasick_rs import AhoCorasick, MatchKind

from tlsdesk.domain.corpus.articles import Sentence
from tlsdesk.system.resources import language_data
from tlsdesk.text.brackets import CLOSE, OPEN, bracketed
from tlsdesk.text.folding import Folded, fingerprint, fold, without_spaces
from tlsdesk.text.letters import CAPITALS, LOWER_CASE
from tlsdesk.text.sentences import STOPS, sentence_spans
from tlsdesk.text.words import word_count

Pattern = re.Pattern[str]

_LENGTHS = range(20, 1201)
_UNSPACED_LENGTHS = range(8, 401)
_UNPUNCTUATED_PROSE = 100
_HEADLINE_WORDS = 3
_LINES_OF_A_NOTE = 3
_SENTENCE_END = re.compile(rf"[{STOPS};|][\s\"'“”‘’«»)\]」』）\u200e\u200f]{{0,6}}$")
# Hindi is often typed with a bar for its full stop.
_MARKUP = re.compile(r"https?:|www\.|©|\|(?<![ऀ-ॣ]\|)(?<![ऀ-ॣ] \|)|[{}]|</?[a-z]+[ />]|@\w")
_MARKUP_SIGNS = (*"©|{}<@", "http", "www.")
_CREDIT_OR_PLACE, _ASIDE = bracketed(2, 30), bracketed(3, 80)
_AGENCY = rf"{OPEN}(?:[A-Z]{{2,5}}|Reuters){CLOSE}"
_OPENING = rf"\s*(?=[\"«“¿]?[^\W\d{LOWER_CASE}])"
# With no capital to go by, only a word or two before a bracket make a dateline.
_PLACE_AHEAD = rf"(?=[^(]{{0,60}}[{CAPITALS}]|[^(]{{0,20}}\()"
# What a sentence is glued to: "TRIPOLI, 2 May (Reuters) - ", or a time stamp.
_DATELINE = re.compile(
    rf"(?:{_PLACE_AHEAD}.{{0,60}}?{_CREDIT_OR_PLACE} ?\.? ?(?:--?|[–—:])"
    rf"|.{{0,300}}?[A-Z]{{2}}[^()]{{0,20}} {_AGENCY} (?:--?|[–—])"
    r"|.{0,400}?\d{4}\b[^\d]{1,20}\d\d?[.:]\d\d (?:[AP]M|[A-Z]{1,2}[SDM]T)\b(?: --)?"
    r"|\d\w* \w+ \d{2,4}(?: -)? \d\d:\d\d(?: [A-Z]{1,2}[SDM]T)?"
    r"|.{0,200}?\d{4} ?; Page \w+"
    rf"|.{{0,200}}?[Uu]pdated at \d\d:\d\d(?:.{{0,60}}?\d{{4}}(?: \d\d:\d\d \w+)?)?(?: ?{_ASIDE})?"
    r"|.{0,200}?\b[A-Z]{4,} ?, \w{3,9}\.? \d\d? --"
    rf"|[^\"«“]{{0,50}}?\.(?:-|[–—])){_OPENING}"
)
# Every dateline holds one of these, and few sentences do, which spares most of them the search.
_DATELINE_SIGN = re.compile(
    r"[-–—:;.](?:(?<=[.)][-–—:])|(?<=[.) ] [-–—:])|(?<=[Bb]-[-–—:])|(?<=[Bb]- [-–—:])"
    r"|(?<=;) Page|(?<=\d[.:])\d\d|(?<=\d -)-)"
)
# Or a note, a live report's time, a place in capitals, a bullet or a number.
_LABEL = re.compile(
    rf"(?:{_ASIDE}|\[[^\]]{{3,80}}\]|\d\d?(?:[.:]| ?h ?)\d\d?\s?[:–—-]"
    rf"|(?=\W{{0,3}}[{CAPITALS}])[^{LOWER_CASE}\d\u0590-\u1dff\u2e80-\uffff]{{4,30}}"
    r"(?:,[^–—-]{1,30})? (?:--?|[–—])"
    rf"|(?!{OPEN})[-–—•*·>]+){_OPENING}"
    r"|\d{1,3}\)\s+"
)
_LIST_NUMBER = rf"\d\d?\. (?=[{CAPITALS}])"
# The sentence before a picture's credit is its caption.
_PICTURE_CREDIT = re.compile(
    r"[^\S\n]*[|/] ?[A-Z]"
    rf"|\s*{OPEN}?(?:(?:Photo|Photograph|Foto|Fotografía|Image|Imagen|Bild|Crédits?"
    r"|Beeld|Fotoğraf|Zdjęcie|Фото|Φωτογραφία|צילום|تصوير|عکس|फोटो|写真|사진)"
    r"(?: ?:| (?:by|de|di|por|par|von)\b)"
    r"|(?:AP|AFP|EFE|EPA|REUTERS|Getty Images)(?: Photo| ?\\?/| [A-Z]{3}| *\n))"
)


@cache
def _furniture(lang: str) -> AhoCorasick:
    phrases = language_data(lang, "prose").get("furniture", [])
    return AhoCorasick(map(fold, phrases), matchkind=MatchKind.LeftmostFirst)


@cache
def _run_in(lang: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A quick sign of one, and a headline or caption up to where a sentence opens with no stop."""
    openers = "|".join(language_data(lang, "prose").get("openers", [])) or "(?!)"
    run_in = rf"[^\"«“„`]{{10,400}}(?:[a-zα-ωа-я]{{3}}|\d) (?=(?:{openers}) \w)"
    # It opens with one class of characters, which `re` skips to quickly.
    return re.compile(f"[^{LOWER_CASE} ](?<= (?=(?:{openers}) ).)"), re.compile(run_in)


@cache
def _local_prefix(lang: str) -> re.Pattern[str]:
    """Its own agencies' datelines, and a list's "3." where that can be no ordinal."""
    lists = language_data(lang, "prose")
    numbered = "(?!)" if lists.get("splitting", {}).get("dotted_ordinals") else _LIST_NUMBER
    return re.compile(rf"(?:{'|'.join([numbered, *lists.get('datelines', [])])})\s*")


def is_furniture(line: str, lang: str) -> bool:
    """Markup, credits, and a site's appeals to its reader."""
    folded = fold(line)
    return bool(_MARKUP.search(folded) or _furniture(lang).find_matches_as_indexes(folded))


def _furniture_starts(text: str, lang: str) -> list[int]:
    folded = Folded(text)
    has_markup = any(map(folded.text.__contains__, _MARKUP_SIGNS))
    spans = [match.span() for match in _MARKUP.finditer(folded.text)] if has_markup else []
    spans += (found[1:] for found in _furniture(lang).find_matches_as_indexes(folded.text))
    return sorted(folded.original_span(*span)[0] for span in spans)


def prose_sentences(text: str, lang: str, title: str = "") -> list[Sentence]:
    """The sentences that could stand in a timeline, each narrowed to leave out what precedes it.

    A short line with no stop is taken for a menu's, unless it is the headline, or the text is
    a note of a few such lines.
    """
    lengths = _UNSPACED_LENGTHS if lang in ("zh", "ja", "ko") else _LENGTHS
    is_note = (
        text.count("\n") < _LINES_OF_A_NOTE and len(text) < _LINES_OF_A_NOTE * _UNPUNCTUATED_PROSE
    )
    is_note = is_note and not any(map(_SENTENCE_END.search, text.split("\n")))
    furniture = _furniture_starts(text, lang)
    found: dict[int, Sentence] = {}
    patterns = _local_prefix(lang), *_run_in(lang)
    for whole_start, end in sentence_spans(text, lang):
        start = _own_start(text, whole_start, end, *patterns)
        sentence = text[start:end]
        if len(sentence) >= _UNPUNCTUATED_PROSE or _SENTENCE_END.search(sentence[-7:]):
            is_prose = len(sentence) in lengths
        else:
            is_prose = (is_note or sentence in title) and word_count(sentence) >= _HEADLINE_WORDS
        is_prose = is_prose and not _PICTURE_CREDIT.match(text, end)
        if is_prose and bisect_left(furniture, start) == bisect_left(furniture, end):
            key = fingerprint(without_spaces(sentence.casefold()))
            found.setdefault(key, Sentence(start, end, key))
    return list(found.values())


def _own_start(
    text: str, start: int, end: int, local: Pattern, sign: Pattern, run_in: Pattern
) -> int:
    prefix = (
        local.match(text, start, end)
        or (_DATELINE_SIGN.search(text, start, end) and _DATELINE.match(text, start, end))
        or _LABEL.match(text, start, end)
    )
    start = prefix.end() if prefix else start
    found = sign.search(text, start + 1, end) and run_in.match(text, start, end)
    return found.end() if found else start
